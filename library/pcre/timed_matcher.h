#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "library/pcre/pcre.h"
#include "library/pcre/workspace.h"

namespace calf::regex {

// Matches so that a time limit can stop it. Only a callout can stop PCRE2, and callouts are slow. So a match
// is first tried without them, near its start and for a few steps, which is where most end.
class TimedMatcher {
public:
    static constexpr uint32_t kFewSteps = 4096;
    static constexpr size_t kFewStarts = 256;

    // `expression` must outlive this.
    TimedMatcher(std::string_view expression, uint32_t options, bool uses_jit);

    // As pcre2_match(). Nothing if the callouts make the pattern too large, for PCRE2 or for the JIT's stack.
    std::optional<int> match(Workspace& workspace, std::string_view subject, size_t start, uint32_t options,
                             uint32_t step_limit);

private:
    PcreOwner<pcre2_code> compile_with(uint32_t option) const;
    std::optional<int> match_briefly(Workspace& workspace, std::string_view subject, size_t start,
                                     uint32_t options) const;
    std::optional<int> match_with_callouts(Workspace& workspace, std::string_view subject, size_t start,
                                           uint32_t options);

    std::string_view expression_;
    uint32_t options_;
    bool uses_jit_;
    PcreOwner<pcre2_code> with_offset_limit_;
    std::optional<PcreOwner<pcre2_code>> with_callouts_; // Once it has been needed.
};

} // namespace calf::regex

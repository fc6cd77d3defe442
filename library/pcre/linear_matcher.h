#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>

#include "library/pcre/translator.h"
#include "runtime/values/string.h"

namespace calf::regex {

class Re2Program;

// Answers for a PCRE pattern with RE2, in time linear in the subject.
class LinearMatcher {
public:
    // `expression` must outlive this.
    LinearMatcher(std::string_view expression, uint32_t options);
    ~LinearMatcher();

    // As pcre2_match(): fills `offsets`, and gives the number of pairs in use or PCRE2_ERROR_NOMATCH.
    // Nothing if RE2's answer might not be PCRE2's.
    std::optional<int> match(const String& subject, size_t start, size_t* offsets);
    void forget_subject() { last_subject_ = nullptr; }

    // True once it is known that no subject will get an answer.
    bool is_refused() const { return is_refused_; }

private:
    bool is_utf8() const;
    bool prepare_for(const String& subject, size_t start);
    bool extend_alphabet(std::string_view subject);
    void build();

    std::string_view expression_;
    uint32_t options_;
    // Every single byte, or else ASCII and the wider characters that subjects have held so far.
    std::string alphabet_;
    std::unordered_set<int32_t> wide_characters_;
    StringRef last_subject_; // The alphabet covers it from `covered_start_` on.
    size_t covered_start_ = 0;
    Translation translation_;
    std::unique_ptr<Re2Program> program_;
    bool is_refused_ = false;
};

} // namespace calf::regex

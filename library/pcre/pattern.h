#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "library/pcre/first_bytes.h"
#include "library/pcre/linear_matcher.h"
#include "library/pcre/pattern_syntax.h"
#include "library/pcre/pcre.h"
#include "library/pcre/timed_matcher.h"
#include "library/pcre/workspace.h"
#include "runtime/limits/time_limits.h"
#include "runtime/values/internal_cell.h"
#include "runtime/values/name_table.h"

namespace calf::regex {

// What preg_last_error() reports.
enum class Failure : uint8_t {
    None,
    Internal,
    BacktrackLimit,
    RecursionLimit,
    BadUtf8,
    BadUtf8Offset,
    JitStackLimit,
};

struct RegexState;

// A compiled pattern. It starts on PCRE2's interpreter, which costs nothing more to set up, gets machine
// code once it has done enough work to pay for that, and gets an RE2 program if it backtracks heavily.
class Pattern : public InternalCell {
public:
    Pattern(RegexState& owner, const String& text, const DelimitedPattern& parts, PcreOwner<pcre2_code> code);

    // As pcre2_match(), with the offsets left in the engine's workspace.
    int match(const String& subject, size_t start, uint32_t options);
    // Called when a run of matches ends, so that the cache keeps no subject or large workspace alive.
    void end_matches();

    bool is_utf8() const { return is_utf8_; }
    // The whole match counts as group 0.
    uint32_t group_count() const { return group_count_; }
    bool has_names() const { return !names_.empty(); }
    // Null if the group has no name.
    const String* name_of(uint32_t group) const { return has_names() ? names_[group].get() : nullptr; }
    bool may_set_mark() const { return may_set_mark_; }

    RegexState& state;

private:
    enum class Tier : uint8_t { Warming, Jit, Interpreter };

    void read_names();
    bool fails_on_first_byte(const String& subject, size_t start) const;
    void leave_warming();
    int run(const String& subject, size_t start, uint32_t options, uint32_t step_limit);
    std::optional<int> run_timed(const String& subject, size_t start, uint32_t options, uint32_t step_limit);
    int match_within_budget(const String& subject, size_t start, uint32_t options, uint32_t step_limit);

    StringRef text_; // Holds the bytes of expression_.
    std::string_view expression_;
    uint32_t options_;
    PcreOwner<pcre2_code> code_;
    std::optional<ByteSet> first_bytes_; // Only of an anchored pattern.
    std::unique_ptr<LinearMatcher> linear_;
    std::unique_ptr<TimedMatcher> timed_;
    std::vector<StringRef> names_;
    size_t interpreted_work_ = 0;
    uint32_t group_count_;
    Tier tier_ = Tier::Warming;
    bool is_utf8_;
    bool may_set_mark_;
};

// An engine's patterns, and what they share.
struct RegexState {
    NameTable<Ref<Pattern>> cache;
    size_t cached_bytes = 0; // Of PCRE2's code.
    Failure last_failure = Failure::None;
    Workspace workspace;
    const TimeLimits& time_limits = TimeLimits::current();
};

inline void Pattern::end_matches() {
    if (linear_) linear_->forget_subject();
    state.workspace.shrink();
}

// From the cache, or compiled now. Null, after PHP's warning, if `text` is not a valid pattern.
Ref<Pattern> find_pattern(const String& text);

} // namespace calf::regex

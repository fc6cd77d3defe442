#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "library/pcre/first_bytes.h"
#include "library/pcre/linear_matcher.h"
#include "library/pcre/pattern_syntax.h"
#include "library/pcre/pcre.h"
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

    // As pcre2_match(), with the offsets left in the engine's match data.
    int match(const String& subject, size_t start, uint32_t options);
    // Called when a run of matches ends, so that the cache keeps no subject alive.
    void forget_subject() {
        if (linear_) linear_->forget_subject();
    }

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
    int match_within_budget(const String& subject, size_t start, uint32_t options, uint32_t step_limit);

    StringRef text_; // Holds the bytes of expression_.
    std::string_view expression_;
    uint32_t options_;
    PcreOwner<pcre2_code> code_;
    std::optional<ByteSet> first_bytes_; // Only of an anchored pattern.
    std::unique_ptr<LinearMatcher> linear_;
    std::vector<StringRef> names_;
    size_t interpreted_work_ = 0;
    uint32_t group_count_;
    Tier tier_ = Tier::Warming;
    bool is_utf8_;
    bool may_set_mark_;
};

// An engine's patterns, and the working memory that they share. A match's offsets are therefore good only
// until PHP code next runs.
struct RegexState {
    void make_room_for(uint32_t group_count);

    NameTable<Ref<Pattern>> cache;
    Failure last_failure = Failure::None;
    PcreOwner<pcre2_match_context> context{pcre2_match_context_create(nullptr)};
    PcreOwner<pcre2_jit_stack> jit_stack;
    PcreOwner<pcre2_match_data> match_data;
    size_t* offsets = nullptr; // In match_data.
    uint32_t step_limit = 0;   // As last set in `context`.
};

// From the cache, or compiled now. Null, after PHP's warning, if `text` is not a valid pattern.
Ref<Pattern> find_pattern(const String& text);

} // namespace calf::regex

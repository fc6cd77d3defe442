#include "library/pcre/search.h"

#include <tuple>
#include <utility>

#include "runtime/limits/interrupts.h"
#include "runtime/values/utf8.h"
#include "runtime/values/utf8_index.h"

namespace calf::regex {
namespace {

Failure failure_of(int outcome) {
    switch (outcome) {
    case PCRE2_ERROR_MATCHLIMIT:
        return Failure::BacktrackLimit;
    case PCRE2_ERROR_DEPTHLIMIT:
        return Failure::RecursionLimit;
    case PCRE2_ERROR_BADUTFOFFSET:
        return Failure::BadUtf8Offset;
    case PCRE2_ERROR_JIT_STACKLIMIT:
        return Failure::JitStackLimit;
    default:
        const bool is_bad_utf8 = outcome <= PCRE2_ERROR_UTF8_ERR1 && outcome >= PCRE2_ERROR_UTF8_ERR21;
        return is_bad_utf8 ? Failure::BadUtf8 : Failure::Internal;
    }
}

} // namespace

Search::Search(Pattern& pattern, const String& subject, size_t offset)
    : pattern_(pattern), subject_(subject), end_(offset) {}

bool Search::next() {
    check_interrupt();
    const bool is_first = groups_in_use_ == 0;
    const size_t previous_end = is_first ? 0 : end_;
    const int outcome = is_first ? first_match() : following_match();
    if (outcome == PCRE2_ERROR_NOMATCH) return false;
    if (outcome > 0) {
        offsets_ = pattern_.state.workspace.offsets();
        std::tie(start_, end_) = std::pair(offsets_[0], offsets_[1]);
        groups_in_use_ = outcome;
        // \K in an assertion can put the start anywhere.
        if (previous_end <= start_ && start_ <= end_) return true;
    }
    pattern_.state.last_failure = failure_of(outcome);
    has_failed_ = true;
    return false;
}

int Search::first_match() {
    if (end_ > subject_.size()) return PCRE2_ERROR_BADOFFSET;
    // PCRE2's own check says what is wrong, and lets bad bytes before the offset pass.
    const bool is_checked = !pattern_.is_utf8() || starts_in_valid_utf8();
    return pattern_.match(subject_, end_, is_checked ? PCRE2_NO_UTF_CHECK : 0);
}

int Search::following_match() {
    if (start_ != end_) return pattern_.match(subject_, end_, PCRE2_NO_UTF_CHECK);
    if (end_ == subject_.size()) return PCRE2_ERROR_NOMATCH;
    // After an empty match comes a longer one at the same place, or else any match further on.
    const int outcome =
        pattern_.match(subject_, end_, PCRE2_NO_UTF_CHECK | PCRE2_NOTEMPTY_ATSTART | PCRE2_ANCHORED);
    if (outcome != PCRE2_ERROR_NOMATCH) return outcome;
    return pattern_.match(subject_, next_character(subject_, end_, pattern_.is_utf8()), PCRE2_NO_UTF_CHECK);
}

bool Search::starts_in_valid_utf8() const {
    if (end_ < subject_.size() && is_continuation_byte(subject_.data()[end_])) return false;
    return Utf8Index(subject_).is_valid();
}

const char* Search::mark() const {
    if (!pattern_.may_set_mark()) return nullptr;
    return reinterpret_cast<const char*>(pcre2_get_mark(pattern_.state.workspace.match_data()));
}

} // namespace calf::regex

#include "library/pcre/timed_matcher.h"

#include <algorithm>

#include "runtime/limits/interrupts.h"

namespace calf::regex {
namespace {

// Each start, and each step, may read the rest of the subject. So the longer that is, the fewer are brief.
size_t brief_count_for(size_t rest) {
    constexpr size_t kBytesToRead = size_t{256} << 20;
    constexpr size_t kLeast = 8;
    return std::max(kLeast, kBytesToRead / (rest + 1));
}

int stop_if_interrupted(pcre2_callout_block* /*place*/, void* /*data*/) {
    return core().interrupts.load(std::memory_order_relaxed) != 0 ? PCRE2_ERROR_CALLOUT : 0;
}

// Lets a match start only up to an offset, for as long as this lives.
class OffsetLimit {
public:
    OffsetLimit(pcre2_match_context* context, size_t offset) : context_(context) {
        pcre2_set_offset_limit(context, offset);
    }
    OffsetLimit(const OffsetLimit&) = delete;
    ~OffsetLimit() { pcre2_set_offset_limit(context_, PCRE2_UNSET); }

private:
    pcre2_match_context* context_;
};

} // namespace

TimedMatcher::TimedMatcher(std::string_view expression, uint32_t options, bool uses_jit)
    : expression_(expression),
      options_(options),
      uses_jit_(uses_jit),
      with_offset_limit_(compile_with(PCRE2_USE_OFFSET_LIMIT)) {}

PcreOwner<pcre2_code> TimedMatcher::compile_with(uint32_t option) const {
    PcreOwner<pcre2_code> code = compile(expression_, options_ | option).code;
    if (code && uses_jit_) compile_to_machine_code(*code, expression_);
    return code;
}

std::optional<int> TimedMatcher::match(Workspace& workspace, std::string_view subject, size_t start,
                                       uint32_t options, uint32_t step_limit) {
    workspace.set_step_limit(
        std::min<size_t>({step_limit, kFewSteps, brief_count_for(subject.size() - start)}));
    if (const std::optional<int> outcome = match_briefly(workspace, subject, start, options)) return outcome;
    workspace.set_step_limit(step_limit);
    return match_with_callouts(workspace, subject, start, options);
}

std::optional<int> TimedMatcher::match_briefly(Workspace& workspace, std::string_view subject, size_t start,
                                               uint32_t options) const {
    if (!with_offset_limit_) return std::nullopt;
    const size_t rest = subject.size() - start;
    const size_t starts = brief_count_for(rest);
    const bool is_anchored =
        ((options | read_info(*with_offset_limit_, PCRE2_INFO_ALLOPTIONS)) & PCRE2_ANCHORED) != 0;
    const bool tries_every_start = is_anchored || starts >= rest;
    const OffsetLimit limit(workspace.context(), tries_every_start ? PCRE2_UNSET : start + starts);
    const int outcome = workspace.match(*with_offset_limit_, subject, start, options);
    if (outcome == PCRE2_ERROR_MATCHLIMIT || (outcome == PCRE2_ERROR_NOMATCH && !tries_every_start))
        return std::nullopt;
    return outcome;
}

std::optional<int> TimedMatcher::match_with_callouts(Workspace& workspace, std::string_view subject,
                                                     size_t start, uint32_t options) {
    if (!with_callouts_) with_callouts_ = compile_with(PCRE2_AUTO_CALLOUT);
    if (!*with_callouts_) return std::nullopt;
    while (true) {
        pcre2_set_callout(workspace.context(), stop_if_interrupted, nullptr);
        const int outcome = workspace.match(**with_callouts_, subject, start, options);
        pcre2_set_callout(workspace.context(), nullptr, nullptr);
        if (outcome == PCRE2_ERROR_JIT_STACKLIMIT) return std::nullopt;
        if (outcome != PCRE2_ERROR_CALLOUT) return outcome;
        check_interrupt();
    }
}

} // namespace calf::regex

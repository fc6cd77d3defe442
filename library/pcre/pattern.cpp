#include "library/pcre/pattern.h"

#include <algorithm>
#include <string>
#include <utility>

#include "runtime/errors/errors.h"
#include "runtime/model/runtime.h"

namespace calf::regex {
namespace {

constexpr size_t kMaxCachedPatterns = 4096;
constexpr size_t kMaxCachedBytes = size_t{32} << 20;

// Work is counted in subject bytes. Making machine code costs about as much as interpreting this many.
constexpr size_t kWorkBeforeJit = 2000;
constexpr size_t kWorkPerCall = 40;
constexpr uint32_t kWarmingSteps = 500;

// A match that takes more steps than this for each started block of its subject is backtracking heavily.
// Short subjects thus share one limit, which seldom has to be set again.
constexpr size_t kBudgetStepsPerBlock = 4096;
constexpr size_t kBudgetBlockSize = 512;

constexpr uint32_t kDefaultStepLimit = 1000000;

bool ran_out(int outcome) {
    return outcome == PCRE2_ERROR_MATCHLIMIT || outcome == PCRE2_ERROR_JIT_STACKLIMIT;
}

std::string describe_failure(const Compilation& compilation) {
    std::array<PCRE2_UCHAR, 256> message{};
    pcre2_get_error_message(compilation.error, message.data(), message.size());
    return fmt::format("Compilation failed: {} at offset {}", reinterpret_cast<const char*>(message.data()),
                       compilation.error_offset);
}

Ref<Pattern> refuse(RegexState& state, std::string_view problem) {
    function_warning("{}", problem);
    state.last_failure = Failure::Internal;
    return nullptr;
}

Ref<Pattern> compile_and_cache(RegexState& state, const String& text) {
    const DelimitedPattern parts = parse_delimited(text);
    if (!parts.problem.empty()) return refuse(state, parts.problem);
    Compilation compilation = compile(parts.expression, parts.options);
    if (!compilation.code) return refuse(state, describe_failure(compilation));

    if (state.cache.size() >= kMaxCachedPatterns || state.cached_bytes > kMaxCachedBytes) {
        state.cache = {};
        state.cached_bytes = 0;
    }
    state.cached_bytes += read_info<size_t>(*compilation.code, PCRE2_INFO_SIZE);
    return state.cache.set(text, make_cell<Pattern>(state, text, parts, std::move(compilation.code)));
}

} // namespace

Pattern::Pattern(RegexState& owner, const String& text, const DelimitedPattern& parts,
                 PcreOwner<pcre2_code> code)
    : state(owner),
      text_(text),
      expression_(parts.expression),
      options_(parts.options),
      code_(std::move(code)),
      first_bytes_(first_bytes_if_anchored(*code_)),
      group_count_(read_info(*code_, PCRE2_INFO_CAPTURECOUNT) + 1),
      is_utf8_((read_info(*code_, PCRE2_INFO_ALLOPTIONS) & PCRE2_UTF) != 0),
      may_set_mark_(expression_.find("(*") != std::string_view::npos) {
    read_names();
    state.workspace.make_room_for(group_count_);
}

void Pattern::read_names() {
    const uint32_t name_count = read_info(*code_, PCRE2_INFO_NAMECOUNT);
    if (name_count == 0) return;
    names_.resize(group_count_);
    // Each entry is a big-endian group number and a C string.
    const auto* entry = read_info<PCRE2_SPTR>(*code_, PCRE2_INFO_NAMETABLE);
    const uint32_t entry_size = read_info(*code_, PCRE2_INFO_NAMEENTRYSIZE);
    for (uint32_t index = 0; index < name_count; ++index, entry += entry_size) {
        names_[entry[0] << 8 | entry[1]] = String::make(reinterpret_cast<const char*>(entry + 2));
    }
}

bool Pattern::fails_on_first_byte(const String& subject, size_t start) const {
    return first_bytes_ && start < subject.size() && !first_bytes_->contains(subject.data()[start]);
}

int Pattern::match(const String& subject, size_t start, uint32_t options) {
    if (options == PCRE2_NO_UTF_CHECK && fails_on_first_byte(subject, start)) return PCRE2_ERROR_NOMATCH;
    const auto step_limit = static_cast<uint32_t>(runtime().settings.pcre_backtrack_limit);
    if (tier_ == Tier::Warming) {
        interpreted_work_ += kWorkPerCall + subject.size() - start;
        if (interpreted_work_ < kWorkBeforeJit) {
            const int outcome = run(subject, start, options, std::min(step_limit, kWarmingSteps));
            if (outcome >= PCRE2_ERROR_NOMATCH) return outcome;
        }
        leave_warming();
    }
    // A script that lowers the limit wants to see it reached. RE2 cannot look for a non-empty match.
    const bool is_pcre_only = step_limit < kDefaultStepLimit || (options & PCRE2_NOTEMPTY_ATSTART) != 0 ||
                              (linear_ && linear_->is_refused());
    if (is_pcre_only) return run(subject, start, options, step_limit);
    return match_within_budget(subject, start, options, step_limit);
}

void Pattern::leave_warming() {
    const bool has_machine_code = runtime().settings.pcre_jit && compile_to_machine_code(*code_, expression_);
    tier_ = has_machine_code ? Tier::Jit : Tier::Interpreter;
    if (!has_machine_code) return;
    state.cached_bytes += read_info<size_t>(*code_, PCRE2_INFO_JITSIZE);
    state.workspace.make_jit_stack();
}

int Pattern::match_within_budget(const String& subject, size_t start, uint32_t options, uint32_t step_limit) {
    const size_t budget = kBudgetStepsPerBlock * (1 + (subject.size() - start) / kBudgetBlockSize);
    const int outcome = run(subject, start, options, std::min<size_t>(budget, step_limit));
    if (!ran_out(outcome)) [[likely]] {
        return outcome;
    }
    if (!linear_) linear_ = std::make_unique<LinearMatcher>(expression_, options_);
    if (const std::optional<int> answer = linear_->match(subject, start, state.workspace.offsets()))
        return *answer;
    return budget < step_limit ? run(subject, start, options, step_limit) : outcome;
}

int Pattern::run(const String& subject, size_t start, uint32_t options, uint32_t step_limit) {
    if (state.time_limits.is_any_set()) [[unlikely]] {
        if (const std::optional<int> outcome = run_timed(subject, start, options, step_limit))
            return *outcome;
    }
    Workspace& workspace = state.workspace;
    workspace.set_step_limit(step_limit);
    // The direct entry to the machine code checks nothing and takes no other options.
    if (tier_ == Tier::Jit && options == PCRE2_NO_UTF_CHECK) {
        return pcre2_jit_match(code_.get(), code_units(subject), subject.size(), start, options,
                               workspace.match_data(), workspace.context());
    }
    return workspace.match(*code_, subject, start, options);
}

// Nothing for a match that cannot take long.
std::optional<int> Pattern::run_timed(const String& subject, size_t start, uint32_t options,
                                      uint32_t step_limit) {
    const bool is_brief =
        step_limit <= TimedMatcher::kFewSteps && subject.size() - start <= TimedMatcher::kFewStarts;
    if (is_brief || tier_ == Tier::Warming) return std::nullopt;
    if (!timed_) timed_ = std::make_unique<TimedMatcher>(expression_, options_, tier_ == Tier::Jit);
    return timed_->match(state.workspace, subject, start, options, step_limit);
}

Ref<Pattern> find_pattern(const String& text) {
    auto& state = runtime().state<RegexState>();
    if (const Ref<Pattern>* cached = state.cache.find(text)) return *cached;
    return compile_and_cache(state, text);
}

} // namespace calf::regex

#include "library/pcre/pcre.h"

#include <algorithm>

#include "runtime/limits/spare_stack.h"

namespace calf::regex {
namespace {

// PCRE2's compilers recurse into groups, and into the groups that those call, up to bounds of their own.
size_t stack_to_compile(std::string_view expression) {
    constexpr size_t kBytesPerGroup = 2048;
    constexpr size_t kDeepestRecursion = 2000;
    const size_t groups = std::count(expression.begin(), expression.end(), '(');
    return kBytesPerGroup * std::min(groups, kDeepestRecursion);
}

} // namespace

Compilation compile(std::string_view expression, uint32_t options) {
    const PcreOwner<pcre2_compile_context> context(pcre2_compile_context_create(nullptr));
    pcre2_set_compile_extra_options(context.get(), PCRE2_EXTRA_ALLOW_LOOKAROUND_BSK);
    Compilation result;
    run_with_stack(stack_to_compile(expression), [&] {
        result.code.reset(pcre2_compile(code_units(expression), expression.size(), options, &result.error,
                                        &result.error_offset, context.get()));
    });
    return result;
}

bool compile_to_machine_code(pcre2_code& code, std::string_view expression) {
    int status = 0;
    run_with_stack(stack_to_compile(expression),
                   [&] { status = pcre2_jit_compile(&code, PCRE2_JIT_COMPLETE); });
    // The JIT declines a pattern that starts with (*NO_JIT) without calling that an error.
    return status == 0 && read_info<size_t>(code, PCRE2_INFO_JITSIZE) != 0;
}

} // namespace calf::regex

#include "engine/copies/builtin_results.h"

#include <algorithm>

#include "engine/copies/copy_log.h"
#include "runtime/binding/function_table.h"
#include "runtime/model/frame.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

bool is_reused_for(const Value& result, const HeapCell& argument) {
    return result.holds(argument) || (result.is_array() && result.peek_array().older() == &argument);
}

// The largest argument of the result's type, or null if the result has cost no more than what was added.
const HeapCell* source_of(const Value& result, const Frame& call) {
    if (result.is_string() && result.as_string().is_view()) return nullptr;
    const HeapCell* largest = nullptr;
    bool reuses_one = false;
    for (const Value& slot : std::span(call.slots(), call.argument_count)) {
        if (slot.deref().type() != result.type()) continue;
        const HeapCell& argument = slot.deref().as_cell();
        if (is_reused_for(result, argument)) {
            reuses_one = true;
        } else if (largest == nullptr || length_of(argument) > length_of(*largest)) {
            largest = &argument;
        }
    }
    if (!reuses_one || largest == nullptr) return largest;
    return result.is_array() && 2 * length_of(*largest) > length_of(result.as_cell()) ? largest : nullptr;
}

[[gnu::noinline]] void note_large_result(const Frame& call, const Value& result) {
    if (core().copy_observer == nullptr || &call != core().frame || (call.flags & Frame::kHasNotedCopy) != 0)
        return;
    if (const HeapCell* source = source_of(result, call))
        note_rebuild(*source, std::min(length_of(result.as_cell()), length_of(*source)));
}

Value call_and_watch(Frame& call) {
    Value result = call.function->declaration.native(call);
    const bool is_sized = result.is_string() || result.is_array();
    if (is_sized && is_worth_counting(result.as_cell(), length_of(result.as_cell())))
        note_large_result(call, result);
    return result;
}

// One that can return anything, as end() can, hands on a value that it did not make.
NativeFunction watcher_for(const FunctionDeclaration& builtin) {
    const TypeDeclaration& result = builtin.return_type;
    const TypeMask made = result.is_mixed() ? 0 : result.mask & (may_be::kArray | may_be::kString);
    const auto may_be_source = [made](const Parameter& parameter) {
        return (parameter.type.plain_mask() & made) != 0;
    };
    return std::ranges::any_of(builtin.parameters, may_be_source) ? call_and_watch : builtin.native;
}

} // namespace

void watch_builtin_results() {
    runtime().functions->wrap_builtins(watcher_for);
}

} // namespace calf

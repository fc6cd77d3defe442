#include "engine/copies/builtin_results.h"

#include <algorithm>
#include <utility>

#include "engine/copies/copy_log.h"
#include "runtime/binding/function_table.h"
#include "runtime/model/frame.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

struct LargeArgument {
    const HeapCell* cell = nullptr; // The built-in may free it.
    Type type = Type::Undef;
    size_t length = 0;
    uint32_t position = 0;
};

// Of a type that the built-in can return. An array comes before any string.
LargeArgument largest_argument_of(const Frame& call) {
    const TypeMask results = call.function->declaration.return_type.mask & (may_be::kArray | may_be::kString);
    LargeArgument largest;
    for (uint32_t position = 0; position < call.argument_count; ++position) {
        const Value& argument = call.slots()[position].deref();
        if ((mask_of(argument.type()) & results) == 0) continue;
        const size_t length = length_of(argument.as_cell());
        const bool is_larger = std::pair(argument.type(), length) > std::pair(largest.type, largest.length);
        if (is_larger && is_worth_counting(argument.as_cell(), length))
            largest = {&argument.as_cell(), argument.type(), length, position};
    }
    return largest;
}

bool shares_storage(const Value& result, const HeapCell* argument) {
    if (&result.as_cell() == argument) return true;
    return result.is_string() ? result.as_string().is_view() : result.peek_array().older() == argument;
}

Value call_and_watch(Frame& call) {
    const NativeFunction builtin = call.function->declaration.native;
    const bool is_watched = core().copy_observer != nullptr && &call == core().frame;
    LargeArgument source = is_watched ? largest_argument_of(call) : LargeArgument{};
    if (source.cell == nullptr) return builtin(call);

    CopyLog& log = CopyLog::current();
    const HeapCell* outer = std::exchange(log.unnoted_argument, &block_behind(*source.cell));
    Value result = builtin(call);
    const bool is_noted = std::exchange(log.unnoted_argument, outer) == nullptr;
    if (is_noted || result.type() != source.type || shares_storage(result, source.cell)) return result;

    const size_t count = std::min(length_of(result.as_cell()), source.length);
    if (!is_worth_counting(result.as_cell(), count)) return result;
    const Value& argument = call.slots()[source.position].deref();
    if (!argument.is_counted() || &argument.as_cell() != source.cell) source.cell = nullptr;
    log.on_result(result.as_cell(), count, {CopyKind::Rebuild, source.type, source.cell, source.position});
    return result;
}

// One that can return anything, as end() can, hands on a value that it did not make.
NativeFunction watcher_for(const FunctionDeclaration& builtin) {
    const TypeDeclaration& result = builtin.return_type;
    const bool may_rebuild = (result.mask & (may_be::kArray | may_be::kString)) != 0 && !result.is_mixed();
    return may_rebuild && !builtin.parameters.empty() ? call_and_watch : builtin.native;
}

} // namespace

void watch_builtin_results() {
    runtime().functions->wrap_builtins(watcher_for);
}

} // namespace calf

#include "repl/session/last_result.h"

#include <utility>

#include "repl/session/places.h"
#include "runtime/model/runtime.h"
#include "runtime/model/symbol_table.h"

namespace calf {
namespace {

Value& result_variable() {
    return runtime().globals->lvalue(runtime().intern("_"));
}

StringRef other_global_holding(const Value& value) {
    if (!value.is_counted()) return nullptr;
    for (const Global& global : list_globals()) {
        if (global.name.view() != "_" && global.value.deref().holds(value.as_cell())) return global.name;
    }
    return nullptr;
}

} // namespace

void LastResult::set(const Value& result) {
    variable_ = nullptr;
    result_variable() = result;
}

void LastResult::note_variable() {
    variable_ = other_global_holding(result_variable());
}

void LastResult::follow_unset() {
    const StringRef name = std::exchange(variable_, nullptr);
    if (name && runtime().globals->find(*name) == nullptr) result_variable() = nullptr;
}

} // namespace calf

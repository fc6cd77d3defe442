#include "repl/session/last_result.h"

#include <utility>

#include "repl/session/places.h"

namespace calf {
namespace {

Value& result_variable() {
    return session_variable("_");
}

StringRef other_variable_holding(const Value& value) {
    if (!value.is_counted()) return nullptr;
    for (const auto& [name, other] : list_session_variables()) {
        if (name.view() != "_" && other.deref().holds(value.as_cell())) return name;
    }
    return nullptr;
}

} // namespace

void LastResult::set(const Value& result) {
    variable_ = nullptr;
    result_variable() = result;
}

void LastResult::note_variable() {
    variable_ = other_variable_holding(result_variable());
}

void LastResult::follow_unset() {
    const StringRef name = std::exchange(variable_, nullptr);
    if (name && find_session_variable(*name) == nullptr) result_variable() = nullptr;
}

} // namespace calf

#include "repl/session/last_result.h"

#include <utility>

#include "frontend/lexer.h"
#include "repl/session/places.h"
#include "runtime/model/runtime.h"
#include "runtime/model/symbol_table.h"
#include "runtime/moves/overwrites.h"
#include "runtime/moves/safety_net.h"

namespace calf {
namespace {

Value& result_variable() {
    return runtime().globals->lvalue(runtime().intern("_"));
}

bool names_result(std::string_view code) {
    Lexer lexer(code, {.starts_in_code = true});
    for (Token token = lexer.next(); token.kind != Tok::End; token = lexer.next()) {
        if (token.kind == Tok::Variable && token.text == "$_") return true;
    }
    return false;
}

StringRef other_global_holding(const Value& value) {
    if (!value.is_counted()) return nullptr;
    for (const Global& global : list_globals()) {
        if (global.name.view() != "_" && holds(global.value.deref(), value.as_cell())) return global.name;
    }
    return nullptr;
}

} // namespace

void LastResult::set(const Value& result) {
    is_aside_ = false;
    variable_ = nullptr;
    result_variable() = private_copy(result);
}

void LastResult::step_aside(std::string_view code) {
    Value& result = result_variable();
    variable_ = names_result(code) ? nullptr : other_global_holding(result);
    is_aside_ = variable_ && (result.is_array() || result.is_string()) && !is_cheap_to_copy(result);
    if (is_aside_) result = Value::undef();
}

void LastResult::step_back() {
    const StringRef name = std::exchange(variable_, nullptr);
    if (!name) return;
    const Value* variable = runtime().globals->find(*name);
    // After unset($object), the destructor is expected to run.
    if (std::exchange(is_aside_, false) || variable == nullptr)
        result_variable() = variable != nullptr ? variable->deref() : Value();
}

} // namespace calf

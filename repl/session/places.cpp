#include "repl/session/places.h"

#include <string>

#include "repl/session/entry_syntax.h"
#include "runtime/model/class.h"
#include "runtime/model/runtime.h"
#include "runtime/model/symbol_table.h"

namespace calf {
namespace {

// Bounds the recursion, since a chain of keys has no depth limit in the parser.
constexpr size_t kLongestPlace = 1000;

struct StoppedFrame {
    Frame* frame = nullptr;
};

SymbolTable& session_table() {
    return stopped_frame() != nullptr ? SymbolTable::of(*stopped_frame()) : *runtime().globals;
}

const Value* follow_place(const ast::Expr& expr);

// Undef unless it is a literal or a place.
Value value_of(const ast::Expr* expr) {
    if (expr == nullptr) return Value::undef();
    if (const auto* number = expr->try_as<ast::IntLiteral>()) return number->value;
    if (const auto* text = expr->try_as<ast::StringLiteral>()) return text->value;
    const Value* place = follow_place(*expr);
    return place != nullptr ? place->deref() : Value::undef();
}

const Value* find_element(const Value& array, const Value& key) {
    if (!array.is_array()) return nullptr;
    if (key.is_int()) return array.as_array().find_index(key.as_int());
    return key.is_string() ? array.as_array().find(key.as_string()) : nullptr;
}

const Value* find_property(const Value& holder, const Value& name) {
    if (!holder.is_object() || !name.is_string()) return nullptr;
    const Object& object = holder.as_object();
    if (const Property* const* declared = object.cls().properties.find(name.as_string())) {
        return (*declared)->modifiers.is_static ? nullptr : object.slots() + (*declared)->slot;
    }
    return object.dynamic_properties ? object.dynamic_properties->find_name(name.as_string()) : nullptr;
}

const Value* follow_place(const ast::Expr& expr) {
    if (const auto* index = expr.try_as<ast::Index>())
        return find_element(value_of(index->base), value_of(index->index));
    if (const auto* property = expr.try_as<ast::Property>())
        return find_property(value_of(property->object), value_of(property->name));
    const auto* variable = expr.try_as<ast::Variable>();
    const Value name = value_of(variable != nullptr ? variable->name : nullptr);
    return name.is_string() ? find_session_variable(name.as_string()) : nullptr;
}

} // namespace

Frame*& stopped_frame() {
    return runtime().state<StoppedFrame>().frame;
}

const Class* session_class() {
    return stopped_frame() != nullptr ? stopped_frame()->function->scope : nullptr;
}

Value& session_variable(std::string_view name) {
    return session_table().lvalue(runtime().intern(name));
}

const Value* find_session_variable(const String& name) {
    const Frame* frame = stopped_frame();
    if (name.view() != "this") return session_table().find(name);
    return frame != nullptr && frame->self.is_object() ? &frame->self : nullptr;
}

std::vector<NamedValue> list_session_variables() {
    std::vector<NamedValue> variables;
    const String& this_name = runtime().intern("this");
    if (const Value* self = find_session_variable(this_name)) variables.push_back({this_name, *self});
    SymbolTable& table = session_table();
    for (size_t index = 0; index < table.size(); ++index) {
        if (!table.value_at(index).is_undef())
            variables.push_back({table.name_at(index), table.value_at(index)});
    }
    return variables;
}

const Value* find_place(std::string_view text) {
    if (!text.starts_with('$') || text.size() > kLongestPlace) return nullptr;
    const std::string code = normalized_entry(text);
    const ParsedScript script = parse_entry(code);
    if (script.statements.size() != 1 || !script.statements[0]->is<ast::ExprStmt>()) return nullptr;
    const Value* place = follow_place(*script.statements[0]->as<ast::ExprStmt>().expr);
    return place != nullptr && !place->is_undef() ? place : nullptr;
}

} // namespace calf

#include "runtime/binding/library.h"

#include "runtime/binding/signature.h"
#include "runtime/values/ascii.h"

namespace calf {

void Library::add(std::string_view area, std::span<const Builtin> functions) {
    areas_.push_back({area, functions});
    for (const Builtin& function : functions) {
        functions_.emplace(function_name_in(function.signature), &function);
    }
}

void Library::add(std::span<const BuiltinClass> classes) {
    for (const BuiltinClass& builtin : classes) {
        classes_.push_back(&builtin);
        class_names_.push_back(class_name_in(builtin.header));
    }
}

void Library::add(std::span<const BuiltinConstant> constants) {
    for (const BuiltinConstant& constant : constants) {
        constants_.emplace(constant.name, &constant);
    }
}

FunctionDeclaration& Library::declare(const Builtin& builtin) {
    FunctionDeclaration& declaration = function_declarations_.emplace_back();
    parse_signature(builtin.signature, declaration);
    declaration.native = builtin.function;
    declaration.traits = builtin.traits;
    return declaration;
}

const FunctionDeclaration* Library::declare_function(std::string_view lowercase_name) {
    const auto found = functions_.find(lowercase_name);
    return found == functions_.end() ? nullptr : &declare(*found->second);
}

const FunctionDeclaration& Library::declare_method(const Builtin& method) {
    FunctionDeclaration& declaration = declare(method);
    declaration.kind = FunctionDeclaration::Kind::Method;
    if (method.function == nullptr) declaration.modifiers.is_abstract = true;
    return declaration;
}

const ClassDeclaration* Library::declare_class(std::string_view lowercase_name) {
    for (size_t index = 0; index < classes_.size(); ++index) {
        const std::string_view name = class_names_[index];
        if (name.size() != lowercase_name.size() || !equals_ignoring_case(name, lowercase_name)) continue;
        ClassDeclaration& declaration = class_declarations_.emplace_back();
        parse_class(*classes_[index], declaration);
        for (const Builtin& method : classes_[index]->methods) {
            declaration.methods.push_back(&declare_method(method));
        }
        return &declaration;
    }
    return nullptr;
}

Value Library::make_constant(std::string_view name) const {
    const auto found = constants_.find(name);
    if (found == constants_.end()) return Value::undef();
    const auto to_value = [](auto value) -> Value {
        if constexpr (std::is_pointer_v<decltype(value)>) {
            return value();
        } else {
            return value;
        }
    };
    return std::visit(to_value, found->second->value);
}

} // namespace calf

#include "runtime/binding/library.h"

#include <algorithm>
#include <utility>

#include "runtime/binding/signature.h"
#include "runtime/values/ascii.h"

namespace calf {

void Library::add(std::string_view area, std::span<const Builtin> functions) {
    areas_.push_back({area, functions, extension_});
}

void Library::add(std::span<const BuiltinClass> classes) {
    for (const BuiltinClass& builtin : classes) {
        classes_.push_back(&builtin);
        class_extensions_.push_back(extension_);
    }
}

void Library::add(std::span<const BuiltinConstant> constants) {
    constant_tables_.push_back({constants, extension_});
}

void Library::index_functions() {
    size_t count = 0;
    for (const Area& area : areas_) {
        count += area.functions.size();
    }
    functions_.reserve(count);
    for (; indexed_areas_ < areas_.size(); ++indexed_areas_) {
        for (const Builtin& function : areas_[indexed_areas_].functions) {
            functions_.add(function_name_in(function.signature), &function);
        }
    }
}

void Library::index_classes() {
    class_index_.reserve(classes_.size());
    for (; indexed_classes_ < classes_.size(); ++indexed_classes_) {
        const std::string_view name = class_name_in(classes_[indexed_classes_]->header);
        class_index_.add(String::hash_of(lowercase(name)), indexed_classes_);
    }
}

void Library::index_constants() {
    size_t count = 0;
    for (const ConstantTable& table : constant_tables_) {
        count += table.constants.size();
    }
    constants_.reserve(count);
    for (; indexed_constant_tables_ < constant_tables_.size(); ++indexed_constant_tables_) {
        for (const BuiltinConstant& constant : constant_tables_[indexed_constant_tables_].constants) {
            constants_.add(constant.name, &constant);
        }
    }
}

FunctionDeclaration& Library::declare(const Builtin& builtin, const ClassDeclaration* owner) {
    FunctionDeclaration& declaration = function_declarations_.emplace_back();
    Annotations* annotations = parse_signature(builtin.signature, declaration, owner);
    declaration.native = builtin.function;
    if (is_deprecated(annotations) || find_attribute(annotations, "NoDiscard") != nullptr)
        annotations->native_after_warning = std::exchange(declaration.native, binding::warn_and_call);
    declaration.traits = builtin.traits;
    declaration.frameless = builtin.twins;
    return declaration;
}

const Builtin* Library::find_function(std::string_view lowercase_name) {
    if (indexed_areas_ < areas_.size()) index_functions();
    const Builtin* const* found = functions_.find(lowercase_name);
    return found != nullptr && std::ranges::count(disabled_functions_, lowercase_name) == 0 ? *found
                                                                                            : nullptr;
}

const FunctionDeclaration* Library::declare_function(std::string_view lowercase_name) {
    const Builtin* builtin = find_function(lowercase_name);
    return builtin != nullptr ? &declare(*builtin, nullptr) : nullptr;
}

const FunctionDeclaration& Library::declare_method(const Builtin& method, const ClassDeclaration* owner) {
    FunctionDeclaration& declaration = declare(method, owner);
    declaration.kind = FunctionDeclaration::Kind::Method;
    if (method.function == nullptr) declaration.modifiers.is_abstract = true;
    return declaration;
}

const ClassDeclaration* Library::declare_class(std::string_view lowercase_name) {
    if (indexed_classes_ < classes_.size()) index_classes();
    const auto position = class_index_.find(String::hash_of(lowercase_name), [&](uint32_t at) {
        return equals_ignoring_case(class_name_in(classes_[at]->header), lowercase_name);
    });
    if (!position) return nullptr;
    const BuiltinClass& builtin = *classes_[*position];
    ClassDeclaration& declaration = class_declarations_.emplace_back();
    parse_class(builtin, declaration);
    for (const Builtin& method : builtin.methods) {
        declaration.methods.push_back(&declare_method(method, &declaration));
    }
    return &declaration;
}

const BuiltinConstant* Library::find_constant(std::string_view name) {
    if (indexed_constant_tables_ < constant_tables_.size()) index_constants();
    const BuiltinConstant* const* found = constants_.find(name);
    return found != nullptr ? *found : nullptr;
}

Value BuiltinConstant::make_value() const {
    const auto to_value = [](auto given) -> Value {
        if constexpr (std::is_pointer_v<decltype(given)>) {
            return given();
        } else {
            return given;
        }
    };
    return std::visit(to_value, value);
}

} // namespace calf

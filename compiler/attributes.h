#pragma once

#include "compiler/context.h"

namespace calf::compiler {

enum class AttributeTarget : uint8_t { Class, Function, Method, Property, ClassConstant, Parameter };

// The built-in attributes that a declaration has. With no Reflection, nothing can see the others.
struct BuiltinAttributes {
    bool declares_attribute = false;
    bool allows_dynamic_properties = false;
    bool return_type_will_change = false;
    bool is_sensitive = false;
};

BuiltinAttributes check_attributes(const Scope& scope, ast::Attributes attributes, AttributeTarget target);

} // namespace calf::compiler

#pragma once

#include "compiler/context.h"

namespace calf::compiler {

// The built-in attributes that a declaration has.
struct BuiltinAttributes {
    bool declares_attribute = false;
    bool allows_dynamic_properties = false;
    bool return_type_will_change = false;
    bool is_sensitive = false;
};

BuiltinAttributes check_attributes(const Scope& scope, ast::Attributes attributes, AttributeTarget target);

} // namespace calf::compiler

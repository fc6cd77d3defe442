#pragma once

#include "compiler/context.h"

namespace calf::compiler {

// The built-in attributes that take effect on a declaration.
struct BuiltinAttributes {
    bool declares_attribute = false;
    bool allows_dynamic_properties = false;
    bool return_type_will_change = false;
    bool is_sensitive = false;
    bool overrides = false;
    bool is_deprecated = false;
    bool is_no_discard = false;
    bool delays_validation = false;
};

// Those of a promoted parameter may be meant for either the parameter or the property.
BuiltinAttributes check_attributes(const Scope& scope, ast::Attributes attributes, AttributeTarget target,
                                   bool is_promoted = false);

// For a function with #[NoDiscard], once its signature is compiled.
void check_no_discard(const Scope& scope, const FunctionDeclaration& function);

} // namespace calf::compiler

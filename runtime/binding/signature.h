#pragma once

#include <string_view>

#include "runtime/binding/library.h"

// Reads the PHP text by which built-ins are declared. That text is calf's own, so a mistake in it aborts;
// a test parses all of it.
namespace calf {

// A default may name a constant of `owner`. Returns the declaration's annotations, or null.
Annotations* parse_signature(std::string_view signature, FunctionDeclaration& declaration,
                             const ClassDeclaration* owner = nullptr);
// Null if the text is empty.
const Annotations* parse_attributes(std::string_view text);
// All but the methods.
void parse_class(const BuiltinClass& builtin, ClassDeclaration& declaration);

// The name that a signature, or a class header, declares.
std::string_view function_name_in(std::string_view signature);
std::string_view class_name_in(std::string_view header);

} // namespace calf

#pragma once

#include <string>
#include <string_view>

#include "library/reflection/subjects.h"

// The texts that the __toString() methods give.
namespace calf::reflection {

std::string describe_literal(const Value& value);
std::string describe_type(const TypeDeclaration& type, const Class* scope);
// What stands between the braces of a constant.
std::string describe_constant_value(const Value& value);
std::string describe_parameter(const ParameterSubject& subject);
std::string describe_function(const FunctionSubject& subject, std::string_view indent);
std::string describe_property(const PropertySubject& subject, std::string_view indent);
std::string describe_class_constant(const ClassConstant& constant, std::string_view indent);
std::string describe_class(const ClassSubject& subject);

} // namespace calf::reflection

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
std::string describe_class_constant(const ClassConstantSubject& subject, std::string_view indent);
std::string describe_class(const ClassSubject& subject, std::string_view indent);

inline constexpr std::string_view kMemberIndent = "    ";

template <typename S, std::string (*Describe)(const S&, std::string_view)>
std::string without_indent(const S& subject) {
    return Describe(subject, {});
}

template <typename S, std::string (*Describe)(const S&, std::string_view)>
inline constexpr Builtin kToString = builtin<without_indent<S, Describe>>("__toString(): string");

} // namespace calf::reflection

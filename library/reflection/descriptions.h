#pragma once

#include <string>
#include <string_view>

#include "library/reflection/subjects.h"

// The texts that the __toString() methods give.
namespace calf::reflection {

std::string describe_literal(const Value& value);
std::string describe_parameter(const ParameterSubject& subject);
std::string describe_function(const FunctionSubject& subject, std::string_view indent);
std::string describe_property(const PropertySubject& subject, std::string_view indent);
std::string describe_class_constant(const ClassConstantSubject& subject, std::string_view indent);
std::string describe_constant(const ConstantSubject& subject, std::string_view indent);
std::string describe_class(const ClassSubject& subject, std::string_view indent);

inline constexpr std::string_view kMemberIndent = "    ";

// A counted list in braces.
class Section {
public:
    explicit Section(std::string_view title, std::string_view separator = {})
        : title_(title), separator_(separator) {}

    void add(std::string_view entry) {
        if (count_++ != 0) entries_ += separator_;
        entries_ += entry;
    }
    bool is_empty() const { return count_ == 0; }
    std::string text(std::string_view indent) const {
        return fmt::format("\n{0}  - {1} [{2}] {{\n{3}{0}  }}\n", indent, title_, count_, entries_);
    }

private:
    std::string_view title_;
    std::string_view separator_;
    std::string entries_;
    size_t count_ = 0;
};

template <typename S, std::string (*Describe)(const S&, std::string_view)>
std::string without_indent(const S& subject) {
    return Describe(subject, {});
}

template <typename S, std::string (*Describe)(const S&, std::string_view)>
inline constexpr Builtin kToString = builtin<without_indent<S, Describe>>("__toString(): string");

} // namespace calf::reflection

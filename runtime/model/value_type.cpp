#include "runtime/bytecode/value_type.h"

#include <array>
#include <string_view>
#include <utility>

#include "runtime/model/class.h"

namespace calf {
namespace {

// A name hides those after it that it covers.
constexpr std::array<std::pair<TypeMask, std::string_view>, 13> kInferredTypeNames = {{
    {may_be::kUndef, "undefined"},
    {may_be::kReference, "reference"},
    {may_be::kAny, "mixed"},
    {may_be::kNull, "null"},
    {may_be::kBool, "bool"},
    {may_be::kFalse, "false"},
    {may_be::kTrue, "true"},
    {may_be::kInt, "int"},
    {may_be::kFloat, "float"},
    {may_be::kString, "string"},
    {may_be::kArray, "array"},
    {may_be::kObject, "object"},
    {may_be::kResource, "resource"},
}};

bool knows_elements(TypeMask elements) {
    return (elements & may_be::kAny) != may_be::kAny;
}

bool admits_elements(TypeMask elements, const Array& array) {
    // Looking at every element on every use would make linear scripts quadratic.
    constexpr int kMostChecked = 32;
    int checked = 0;
    for (const auto [key, element] : array) {
        if ((elements & mask_of(element.type())) == 0) return false;
        if (++checked == kMostChecked) break;
    }
    return true;
}

} // namespace

bool ValueType::admits(const Value& value) const {
    if ((mask & mask_of(value.type())) == 0) return false;
    if (value.is_object() && cls != nullptr) {
        const Class& actual = value.as_object().cls();
        return is_exact ? &actual == cls : actual.is_subtype_of(*cls);
    }
    if (!value.is_array() && !value.is_string()) return true;
    if ((mask & may_be::kUnshared) == 0 && !value.as_cell().is_shared()) return false;
    return value.is_string() || admits_elements(elements, value.peek_array());
}

std::string ValueType::to_string() const {
    std::string text;
    TypeMask left = mask;
    for (const auto& [types, name] : kInferredTypeNames) {
        if ((left & types) != types) continue;
        left &= ~types;
        if (!text.empty()) text += '|';
        if (types == may_be::kObject && cls != nullptr) {
            text += cls->display_name();
            if (!is_exact) text += '+';
            continue;
        }
        text += name;
        if (types == may_be::kArray && elements != 0 && knows_elements(elements)) {
            text += '<' + ValueType{elements}.to_string() + '>';
        }
    }
    return text.empty() ? "never" : text;
}

} // namespace calf

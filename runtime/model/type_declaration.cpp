#include "runtime/bytecode/type_declaration.h"

#include <utility>

#include "runtime/model/class.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

// In the order in which PHP lists them.
constexpr std::pair<TypeMask, std::string_view> kTypeNames[] = {
    {may_be::kStatic, "static"}, {may_be::kCallable, "callable"}, {may_be::kObject, "object"},
    {may_be::kArray, "array"},   {may_be::kString, "string"},     {may_be::kInt, "int"},
    {may_be::kFloat, "float"},   {may_be::kBool, "bool"},         {may_be::kFalse, "false"},
    {may_be::kTrue, "true"},     {may_be::kVoid, "void"},         {may_be::kNever, "never"},
};

std::string_view spell(const ClassName& type, const Class* scope) {
    if (scope != nullptr && equals_ignoring_case(*type.name, "self")) return scope->display_name();
    if (scope != nullptr && scope->parent != nullptr && equals_ignoring_case(*type.name, "parent")) {
        return scope->parent->display_name();
    }
    return *type.name;
}

void append_part(std::string& text, char separator, std::string_view part) {
    if (!text.empty()) text += separator;
    text += part;
}

} // namespace

std::string TypeDeclaration::to_string(const Class* scope) const {
    if (is_mixed()) return "mixed";
    std::string text;
    for (const std::vector<ClassName>& intersection : classes) {
        std::string part;
        for (const ClassName& member : intersection) {
            append_part(part, '&', spell(member, scope));
        }
        const bool needs_parentheses = intersection.size() > 1 && (classes.size() > 1 || mask != 0);
        append_part(text, '|', needs_parentheses ? "(" + part + ")" : part);
    }
    TypeMask unlisted = mask;
    for (const auto& [bits, name] : kTypeNames) {
        if ((unlisted & bits) != bits) continue;
        append_part(text, '|', name);
        unlisted &= ~bits;
    }
    if (!allows_null()) return text;
    if (!text.empty() && text.find_first_of("|&") == std::string::npos) return "?" + text;
    append_part(text, '|', "null");
    return text;
}

} // namespace calf

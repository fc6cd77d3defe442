#include "optimizer/type_lattice.h"

#include <algorithm>

#include "runtime/classes/class_table.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

using namespace may_be;

constexpr uint32_t kMostElementsExamined = 64;

const Class* resolve(const ClassName& name, const Class* scope) {
    if (name.resolved != nullptr) return name.resolved;
    if (equals_ignoring_case(*name.name, "self")) return scope;
    if (equals_ignoring_case(*name.name, "parent")) return scope != nullptr ? scope->parent : nullptr;
    return name.resolved = find_class(*name.name);
}

const Class* common_supertype(const Class* one, const Class* other) {
    if (one == nullptr || other == nullptr) return nullptr;
    if (one->is_subtype_of(*other)) return other;
    while (one != nullptr && !other->is_subtype_of(*one)) {
        one = one->parent;
    }
    return one;
}

} // namespace

ValueType type_of_constant(const Value& constant) {
    ValueType type{mask_of(constant.type())};
    if (!constant.is_array()) return type;
    if (constant.as_array().size() > kMostElementsExamined) return {kArray, kAny};
    for (const auto [key, element] : constant.as_array()) {
        type.elements |= mask_of(element.type());
    }
    return type;
}

ValueType instance_of(const Class* cls, bool is_exact) {
    return {kObject, 0, cls, cls != nullptr && (is_exact || cls->modifiers.is_final)};
}

ValueType values_of(const TypeDeclaration& declared, const Class* scope, const ValueType& static_type) {
    if (!declared.is_declared() || (declared.mask & kNever) != 0) return kAnyValue;
    TypeMask mask = declared.mask & kAny;
    if ((declared.mask & kCallable) != 0) mask |= kString | kArray | kObject;
    if ((declared.mask & kVoid) != 0) mask |= kNull;
    ValueType type = type_of(mask);
    if ((declared.mask & kStatic) != 0) type = join(type, static_type);
    for (const std::vector<ClassName>& intersection : declared.classes) {
        type = join(type, instance_of(resolve(intersection[0], scope)));
    }
    return type;
}

bool satisfies(const ValueType& type, const TypeDeclaration& declared, const Class* scope) {
    const TypeMask plain = declared.plain_mask();
    if (is_within(type.mask, plain)) return true;
    if (type.cls == nullptr || !is_within(type.mask, plain | kObject)) return false;
    const auto is_met = [&](const ClassName& name) {
        const Class* wanted = resolve(name, scope);
        return wanted != nullptr && type.cls->is_subtype_of(*wanted);
    };
    return std::any_of(declared.classes.begin(), declared.classes.end(), [&](const auto& intersection) {
        return std::all_of(intersection.begin(), intersection.end(), is_met);
    });
}

ValueType join(const ValueType& one, const ValueType& other) {
    ValueType joined = (one.mask & kObject) != 0 ? one : other;
    joined.mask = one.mask | other.mask;
    joined.elements = one.elements | other.elements;
    if ((one.mask & other.mask & kObject) == 0) return joined;
    joined.is_exact = one.cls == other.cls && one.is_exact && other.is_exact;
    if (one.cls != other.cls) joined.cls = common_supertype(one.cls, other.cls);
    return joined;
}

ValueType without(ValueType type, TypeMask excluded) {
    type.mask &= ~excluded;
    if ((type.mask & (kString | kArray)) == 0) type.mask &= ~kUnshared;
    if ((type.mask & kArray) == 0) type.elements = 0;
    if ((type.mask & kObject) == 0) return {type.mask, type.elements};
    return type;
}

ValueType value_of(const ValueType& type) {
    ValueType value = type;
    value.mask &= ~(kUndef | kReference);
    if ((type.mask & kUndef) != 0) value.mask |= kNull;
    return value;
}

} // namespace calf

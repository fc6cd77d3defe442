#include "runtime/classes/type_checks.h"

#include <algorithm>
#include <optional>
#include <string>

#include "runtime/classes/class_table.h"
#include "runtime/errors/errors.h"
#include "runtime/model/callable.h"
#include "runtime/model/upcalls.h"
#include "runtime/operations/comparison.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

// No autoloading: nothing can be an instance of a class that is not loaded.
const Class* resolve(const ClassName& class_name, const Class* scope) {
    if (class_name.resolved != nullptr) return class_name.resolved;
    const std::string_view name = *class_name.name;
    if (equals_ignoring_case(name, "self")) return scope;
    if (equals_ignoring_case(name, "parent")) return scope != nullptr ? scope->parent : nullptr;
    return class_name.resolved = find_class(name);
}

bool is_below_all(const Class& cls, std::span<const ClassName> names, const Class* scope) {
    for (const ClassName& name : names) {
        const Class* ancestor = resolve(name, scope);
        if (ancestor == nullptr || !cls.is_subtype_of(*ancestor)) return false;
    }
    return true;
}

bool matches_classes(const Class& cls, const TypeDeclaration& type, const Class* scope) {
    for (const auto& intersection : type.classes) {
        if (is_below_all(cls, intersection, scope)) return true;
    }
    return false;
}

// `number` is the value itself, or what its text spells.
std::optional<int64_t> int_from_number(const Value& value, const Value& number) {
    if (number.is_null()) return std::nullopt;
    if (!number.is_float()) return to_int(number);
    const double real = number.as_float();
    if (!float_fits_int(real)) return std::nullopt;
    if (!value.is_string()) return float_to_int_checked(real);
    const auto truncated = static_cast<int64_t>(real);
    if (static_cast<double>(truncated) != real) {
        deprecated("Implicit conversion from float-string \"{}\" to int loses precision", value.as_string());
    }
    return truncated;
}

// Undef if the scalar converts to none of the types. They are tried in this order: int, float, string, bool.
Value convert_scalar(const Value& value, TypeMask mask) {
    const bool takes_int = (mask & may_be::kInt) != 0;
    const bool takes_float = (mask & may_be::kFloat) != 0;
    if (takes_int || takes_float) {
        Value number = value.is_string() ? parse_numeric(value.as_string()) : value;
        if (takes_int && takes_float && number.is_float()) return number;
        if (takes_int) {
            if (const std::optional<int64_t> integer = int_from_number(value, number)) return *integer;
        }
        if (takes_float && !number.is_null()) return to_float(number);
    }
    if ((mask & may_be::kString) != 0) return to_string(value);
    if ((mask & may_be::kBool) == may_be::kBool) return to_bool(value);
    return Value::undef();
}

bool matches_property(const Value& value, const Property& property) {
    return matches_type(value, property.type, {property.owner, nullptr});
}

// "property A::$x of type int"
std::string describe(const Property& property) {
    return fmt::format("property {}::${} of type {}", property.owner->display_name(), *property.name,
                       property.type.to_string());
}

[[noreturn]] void throw_property_type_error(const Property& property, const Value& value) {
    check_pending(); // PHP adds no error to the one that an undefined value's handler threw.
    throw_new("TypeError", describe_property_type_error(property, value));
}

// Undef if the value needs no conversion.
Value convert_for_type_source(const Property& source, const Value& value, bool strict_types) {
    if (matches_property(value, source)) return Value::undef();
    Value converted = value;
    if (!coerce_scalar(converted, source.type.mask, strict_types)) {
        throw_type_error("Cannot assign {} to reference held by {}", value_name(value), describe(source));
    }
    return converted;
}

bool admits_array(const Property& property) {
    return (property.type.plain_mask() & may_be::kArray) != 0;
}

} // namespace

bool matches_type(const Value& value, const TypeDeclaration& type, TypeContext context) {
    if ((type.plain_mask() & mask_of(value.type())) != 0) return true;
    if (value.is_object()) {
        const Class& cls = value.as_object().cls();
        if (matches_classes(cls, type, context.scope)) return true;
        const bool admits_static = (type.mask & may_be::kStatic) != 0 && context.called_class != nullptr;
        if (admits_static && cls.is_subtype_of(*context.called_class)) return true;
    }
    return (type.mask & may_be::kCallable) != 0 && resolve_callable(value).has_value();
}

bool coerce_scalar(Value& value, TypeMask mask, bool strict_types) {
    if (strict_types) {
        if (!value.is_int() || (mask & may_be::kFloat) == 0) return false;
        value = static_cast<double>(value.as_int());
        return true;
    }
    // A deprecation's handler or __toString() may change the variable that `value` is.
    const Value original = value;
    if (original.is_object()) {
        if ((mask & may_be::kString) == 0 || original.as_object().cls().magic.to_string == nullptr)
            return false;
        value = to_string(original);
        return true;
    }
    if ((mask_of(original.type()) & may_be::kScalar) == 0) return false;
    Value converted = convert_scalar(original, mask);
    if (converted.is_undef()) return false;
    check_pending();
    value = std::move(converted);
    return true;
}

std::string describe_property_type_error(const Property& property, const Value& value) {
    return fmt::format("Cannot assign {} to {}", value_name(value), describe(property));
}

bool is_plainly_refused(const Property& property, const Value& value, bool strict_types) {
    if (matches_property(value, property)) return false;
    if (value.is_int() && (property.type.mask & may_be::kFloat) != 0) return false;
    if (strict_types || value.is_null() || value.is_array()) return true;
    if (value.is_object()) return (property.type.mask & may_be::kString) == 0;
    return value.is_string() && (property.type.mask & may_be::kBool) == 0 &&
           parse_numeric(value.as_string()).is_null();
}

void check_property_type(const Property& property, Value& value, bool strict_types) {
    if (matches_property(value, property) || coerce_scalar(value, property.type.mask, strict_types)) return;
    throw_property_type_error(property, value);
}

void check_reference_type(const Reference& reference, Value& value, bool strict_types) {
    if (!reference.is_typed()) return;
    const auto matches = [&](const Property* source) { return matches_property(value, *source); };
    if (std::all_of(reference.type_sources->begin(), reference.type_sources->end(), matches)) return;

    // A conversion can run PHP code, which can change the list.
    const std::vector<const Property*> sources = *reference.type_sources;
    Value agreed = convert_for_type_source(*sources.front(), value, strict_types);
    for (size_t index = 1; index < sources.size(); ++index) {
        const Value converted = convert_for_type_source(*sources[index], value, strict_types);
        if (converted.type() == agreed.type() && strictly_equal(converted, agreed)) continue;
        throw_type_error("Cannot assign {} to reference held by {} and {}, as this would result in an "
                         "inconsistent type conversion",
                         type_name(value), describe(*sources.front()), describe(*sources[index]));
    }
    if (!agreed.is_undef()) value = std::move(agreed);
}

void check_property_binding(const Property& property, Reference& reference, bool strict_types) {
    if (!reference.is_typed()) {
        check_property_type(property, reference.value, strict_types);
        return;
    }
    if (matches_property(reference.value, property)) return;
    const Property& holder = *reference.type_sources->front();
    const Value value = reference.value;
    Value converted = value;
    if (!coerce_scalar(converted, property.type.mask, strict_types))
        throw_property_type_error(property, value);
    throw_type_error("Reference with value of type {} held by {} is not compatible with {}", type_name(value),
                     describe(holder), describe(property));
}

void check_array_autovivification(const Property& property) {
    if (!admits_array(property))
        throw_type_error("Cannot auto-initialize an array inside {}", describe(property));
}

void check_array_autovivification(const Reference& reference) {
    if (!reference.is_typed()) return;
    for (const Property* source : *reference.type_sources) {
        if (admits_array(*source)) continue;
        throw_type_error("Cannot auto-initialize an array inside a reference held by {}", describe(*source));
    }
}

} // namespace calf

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>

#include "runtime/model/class.h"

// How unserialize() finds classes and fills in their objects.
namespace calf {

struct UnserializeOptions {
    std::optional<std::unordered_set<std::string>> allowed_classes; // In lowercase. Any, if absent.
    std::optional<int64_t> max_depth;                               // No limit if 0.
};

bool is_valid_class_name(std::string_view name);

// Null if the class is not allowed, or if neither an autoloader nor unserialize_callback_func declares it.
const Class* find_class_to_unserialize(std::string_view name, const UnserializeOptions* options);
ObjectRef make_incomplete_object(std::string_view class_name);

// Each finds a part of "Enum:Case", or warns and returns null.
const Class* find_serialized_enum(std::string_view full_name);
Object* find_serialized_case(const Class& cls, std::string_view full_name);

// Where a serialized property goes: a declared property, or else a dynamic one of that name.
struct PropertyTarget {
    const Property* declared = nullptr;
    StringRef name;
};
// Nothing if the name is malformed. Reports a dynamic property that the class does not want.
std::optional<PropertyTarget> find_property_target(const Object& object, const String& mangled_name);
// Checks the type strictly, but neither visibility nor readonly. `value` may be a reference.
void store_property(Object& object, const PropertyTarget& target, Value value);
void store_declared_property(Value& slot, const Property& property, Value value);

} // namespace calf

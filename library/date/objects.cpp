#include "library/date/objects.h"

#include "runtime/classes/class_table.h"
#include "runtime/classes/instances.h"
#include "runtime/classes/properties.h"

namespace calf::date {

const Class& builtin_base_of(const Class& cls) {
    return *cls.ancestors.front();
}

ArrayRef DateObject::cast_properties() {
    ArrayRef all = mangled_properties(object());
    if (is_initialized()) describe(Array::separate(all));
    return all;
}

void throw_uninitialized(const Class& cls) {
    const std::string heritage =
        cls.is_builtin() ? "" : fmt::format(" (inheriting {})", *builtin_base_of(cls).name);
    throw_new("DateObjectError", fmt::format("Object of type {}{} has not been correctly initialized by "
                                             "calling parent::__construct() in its constructor",
                                             cls.display_name(), heritage));
}

void DateObject::require_initialized() const {
    if (!is_initialized()) throw_uninitialized(object().cls());
}

ArrayRef DateObject::serialize() {
    require_initialized();
    ArrayRef data = Array::make_hash();
    describe(*data);
    const ArrayRef properties = mangled_properties(object());
    for (const auto [name, value] : *properties) {
        if (!data->contains(name)) data->set(name, value);
    }
    return data;
}

void DateObject::restore_or_throw(const Array& fields) {
    if (!restore(fields))
        throw_error("Invalid serialization data for {} object", *builtin_base_of(object().cls()).name);
}

void DateObject::unserialize(const Array& data) {
    restore_or_throw(data);
    for (const auto [key, value] : data) {
        if (key.is_int() || value.is_reference() || is_field(key.as_string())) continue;
        const auto [name, class_name] = unmangle(key.as_string());
        const Class* scope =
            class_name.empty() || class_name == "*" ? &object().cls() : load_class(class_name);
        if (scope != nullptr) write_property(object(), *String::make(name), value, scope, false);
    }
}

void DateObject::wake_up() {
    restore_or_throw(*mangled_properties(object()));
}

ObjectRef DateObject::from_state(std::string_view class_name, const Array& data) {
    ObjectRef made = instantiate(builtin_class(class_name));
    made->native<DateObject>().restore_or_throw(data);
    return made;
}

} // namespace calf::date

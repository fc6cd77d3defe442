#include "library/spl/support.h"

#include <optional>
#include <string>
#include <utility>

#include "library/standard/variables/unserialized_objects.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/properties.h"
#include "runtime/operations/conversions.h"

namespace calf::spl {

bool overrides_iteration(const Object& object) {
    const Class::InterfaceMethods& methods = object.cls().interface_methods;
    return is_overridden(methods.rewind) || is_overridden(methods.valid) || is_overridden(methods.current) ||
           is_overridden(methods.key) || is_overridden(methods.next);
}

const Class& subclass_argument(std::string_view name, uint32_t number, const Class& base, bool is_nullable) {
    const Class* cls = load_class(name);
    if (cls == nullptr || !cls->is_subtype_of(base)) {
        throw_argument_type_error(number, "must be a class name derived from {}{}, {} given",
                                  base.display_name(), is_nullable ? " or null" : "", name);
    }
    return *cls;
}

std::string private_name(std::string_view class_name, std::string_view name) {
    return fmt::format("{0}{1}{0}{2}", '\0', class_name, name);
}

ArrayRef debug_info(const Object& object, std::string_view class_name,
                    std::initializer_list<DebugField> fields) {
    ArrayRef info = mangled_properties(object);
    for (const DebugField& field : fields) {
        Array::separate(info).set(private_name(class_name, field.name), field.value);
    }
    return info;
}

void load_members(Object& object, const Array& members) {
    for (auto [name, value] : members) {
        const std::optional<PropertyTarget> target =
            find_property_target(object, *to_string(name.to_value()));
        if (target) store_property(object, *target, value.deref_if_sole());
    }
}

const Value& serialized_field(const Array& data, int64_t index, Type type) {
    const Value* field = data.find_index(index);
    if (field == nullptr || field->type() != type) throw_ill_typed_data();
    return *field;
}

void throw_ill_typed_data() {
    throw_new("Exception", "Incomplete or ill-typed serialization data");
}

Value LegacyReader::read() {
    std::optional<Value> value = reader_.read();
    if (!value) fail();
    return std::move(*value);
}

Value LegacyReader::read(Type type) {
    const Value value = read();
    if (value.deref().type() != type) fail();
    return value.deref();
}

Value LegacyReader::read_one_of(std::string_view letters) {
    if (reader_.rest().empty() || letters.find(reader_.rest().front()) == std::string_view::npos) fail();
    return read();
}

void LegacyReader::expect(std::string_view text) {
    // Byte by byte, so that the error points at the first wrong one.
    for (const char byte : text) {
        if (!reader_.skip({&byte, 1})) fail();
    }
}

void LegacyReader::expect_end() const {
    if (!reader_.rest().empty()) fail();
}

void LegacyReader::read_members(Object& object) {
    expect("m:");
    load_members(object, read(Type::Array).as_array());
}

void LegacyReader::fail() const {
    throw_new("UnexpectedValueException",
              fmt::format("Error at offset {} of {} bytes", reader_.offset(), size_));
}

} // namespace calf::spl

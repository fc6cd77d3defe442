// An object's properties, as C code reads and writes them.
#include "embed/zend/properties.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "embed/zend/call.h"
#include "embed/zend/classes.h"
#include "embed/zend/faces.h"
#include "embed/zend/table.h"
#include "runtime/classes/properties.h"
#include "runtime/classes/type_checks.h"
#include "runtime/errors/errors.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"

namespace calf::zend {
namespace {

// A typed property takes no reference this way, and refuses a value of another type.
bool suits(const Property& property, Value& value) {
    if (!property.is_typed() || value.is_undef()) return true;
    if (value.is_reference()) {
        value = read_face(*CALF_OPEN(*Box::of(value.as_reference()).face()));
    }
    try {
        check_property_type(property, value, true);
        return true;
    } catch (const Unwind&) {
        keep_exception();
        return false;
    }
}

void store_declared(Object& object, const Property& property, Value value) {
    if (!suits(property, value)) return;
    Value& slot = object.slots()[property.slot];
    if (slot.is_reference() && property.is_typed()) slot.as_reference().remove_type_source(property);
    slot.aux = Object::kUnset;
    release_quietly(std::exchange(slot, std::move(value)));
}

ArrayKey key_for(const Object& object, const String& name, const Class* scope) {
    const Property* declared = find_accessible_property(object.cls(), name, scope);
    return ArrayKey::verbatim(declared != nullptr ? *declared->mangled_name : name);
}

StringRef name_from(const char* name, int length) {
    return String::make({name, length < 0 ? std::strlen(name) : length});
}

const Class* scope_from(const zend_class_entry* entry) {
    return entry != nullptr ? &class_of(*entry) : calling_scope();
}

zval* lend_static_property(const Class& cls, const String& name, bool is_quiet) {
    const Property* property = nullptr;
    attempt([&] { property = find_static_property(cls, name, &cls, is_quiet); });
    if (property == nullptr) return is_quiet ? nullptr : calf_zend_uninitialized();
    return Call::current().lend(property->static_value.deref());
}

bool assign_static_property(const Class& cls, const String& name, zval* z) {
    if (Box::at(z) != nullptr) Z_ADDREF_P(Call::current().release_later(z)); // The property's count in PHP 5.
    return attempt([&] {
        Value value = value_of(z);
        const Property& property = *find_static_property(cls, name, &cls, false);
        if (property.is_typed()) check_property_type(property, value, false);
        if (property.static_value.is_reference())
            return property.static_value.as_reference().assign(std::move(value));
        property.static_value = std::move(value);
    });
}

} // namespace

void store_property(Object& object, ArrayKey mangled_name, Value value) {
    const StringRef name = to_string(mangled_name.to_value());
    for (const Property* property : object.cls().slot_properties) {
        if (property->mangled_name->equals(*name)) return store_declared(object, *property, std::move(value));
    }
    if (!object.dynamic_properties) object.dynamic_properties = Array::make_hash();
    Array& dynamic = Array::separate(object.dynamic_properties);
    const ArrayKey key = ArrayKey::verbatim(*name);
    release_quietly(std::move(dynamic.lvalue(key)));
    if (value.is_undef()) {
        dynamic.erase(key);
    } else {
        dynamic.set(key, std::move(value));
    }
}

zval** find_property(zval* object, const String& name, const Class* scope) {
    Table& table = Table::of(*zend_std_get_properties(object));
    return static_cast<zval**>(table.find(key_for(*table.object, name, scope)));
}

zval* lend_property(zval* object, const String& name, const Class* scope, bool is_quiet) {
    if (zval** place = find_property(object, name, scope)) return *place;
    Object& owner = *object_in(object);
    Value value;
    attempt([&] { value = read_property(owner, name, scope, is_quiet); });
    return value.is_null() ? calf_zend_uninitialized() : Call::current().lend(std::move(value));
}

// In PHP 5 the property holds the box itself, and C code relies on that: it drops its own count, and goes on
// filling the box. So the box stands for the property until the call ends.
bool assign_property(zval* object, const String& name, const Class* scope, zval* value) {
    Object& owner = *object_in(object);
    const bool has_succeeded = attempt([&] { write_property(owner, name, value_of(value), scope, false); });
    if (Box::at(value) == nullptr || Z_ISREF_P(value) != 0) return has_succeeded;

    Z_ADDREF_P(value);
    Table& table = Table::of(*zend_std_get_properties(object));
    const ArrayKey key = key_for(owner, name, scope);
    const Value* stored = table.keys().find(key);
    if (stored != nullptr && is_unchanged(value_of(value), *stored)) {
        table.stand_in(key, value);
    } else {
        Call::current().release_later(value);
    }
    return has_succeeded;
}

} // namespace calf::zend

using namespace calf;
using namespace calf::zend;

// Each call has one table for each object, which catches up whenever PHP code may have run.
HashTable* zend_std_get_properties(zval* object) {
    Object* owner = object_in(object);
    if (owner == nullptr)
        fatal_error("An extension asked for the properties of a value that is not an object");
    Call& call = Call::current();
    HashTable*& properties = call.property_tables[owner];
    const bool is_new = properties == nullptr;
    if (is_new) properties = call.lend(Array::empty())->value.ht;
    Table& table = Table::of(*properties);
    if (!is_new && table.attempts_seen == attempt_count()) return properties;

    table.object = *owner;
    table.attempts_seen = attempt_count();
    table.contents(WriteBack::All);
    publish_changes();
    table.follow(mangled_properties(*owner));
    update_counters(*properties);
    return properties;
}

zval* zend_read_property(zend_class_entry* scope, zval* object, const char* name, int length,
                         zend_bool silent) {
    if (object == nullptr)
        return lend_static_property(class_of(*scope), *name_from(name, length), silent != 0);
    return lend_property(object, *name_from(name, length), scope_from(scope), silent != 0);
}

int calf_zend_write_property(zend_class_entry* scope, zval* object, const char* name, int length,
                             zval* value) {
    const StringRef property = name_from(name, length);
    if (object == nullptr)
        return assign_static_property(class_of(*scope), *property, value) ? SUCCESS : FAILURE;
    return object_in(object) != nullptr && assign_property(object, *property, scope_from(scope), value)
               ? SUCCESS
               : FAILURE;
}

int zend_unmangle_property_name(const char* mangled, int length, const char** class_name, const char** name) {
    const std::string_view text(mangled, length);
    const size_t end = text.starts_with('\0') ? text.rfind('\0') : 0;
    *class_name = end != 0 ? mangled + 1 : nullptr;
    *name = end != 0 ? mangled + end + 1 : mangled;
    return end != 0 || !text.starts_with('\0') ? SUCCESS : FAILURE;
}

zval* calf_zend_uninitialized() {
    struct Uninitialized {
        zval null{.calf_loose_count = UINT32_MAX / 2}; // No number of releases frees it.
    };
    return &runtime().state<Uninitialized>().null;
}

#include "runtime/classes/properties.h"

#include "runtime/classes/class_table.h"
#include "runtime/classes/incomplete_class.h"
#include "runtime/classes/instances.h"
#include "runtime/classes/magic_accessors.h"
#include "runtime/classes/type_checks.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"

namespace calf {
namespace {

// What a name means on the instances of a class, for the code in one scope.
struct Lookup {
    enum Kind : uint8_t {
        kSlot,
        kDynamic,
        kStatic,    // Works as a dynamic property, with a notice.
        kForbidden, // By its visibility, or because the name starts with a NUL.
    };

    Kind kind;
    const Property* property = nullptr;
};

const Property* find_declared(const Class& cls, const String& name) {
    const Property* const* entry = cls.properties.find(name);
    return entry != nullptr ? *entry : nullptr;
}

// What `scope` itself declares under that name, if it is an ancestor of `cls`.
const Property* find_in_ancestor_scope(const Class& cls, const String& name, const Class* scope) {
    if (scope == nullptr || scope == &cls || !cls.is_subtype_of(*scope)) return nullptr;
    const Property* property = find_declared(*scope, name);
    return property != nullptr && property->owner == scope ? property : nullptr;
}

Lookup reachable(const Property& property) {
    return {property.modifiers.is_static ? Lookup::kStatic : Lookup::kSlot, &property};
}

Lookup look_up(const Class& cls, const String& name, const Class* scope) {
    const Property* property = find_declared(cls, name);
    if (property == nullptr) return {name.view().starts_with('\0') ? Lookup::kForbidden : Lookup::kDynamic};
    if (property->shadows_private) {
        const Property* shadowed = find_in_ancestor_scope(cls, name, scope);
        if (shadowed != nullptr && shadowed->modifiers.visibility == Visibility::Private &&
            (!shadowed->modifiers.is_static || property->modifiers.is_static)) {
            return reachable(*shadowed);
        }
    }
    const Visibility visibility = property->modifiers.visibility;
    if (is_accessible(visibility, *property->owner, scope)) return reachable(*property);
    if (visibility == Visibility::Private && property->owner != &cls) return {Lookup::kDynamic};
    return {Lookup::kForbidden, property};
}

[[noreturn]] void throw_inaccessible(const Class& cls, const Property& property) {
    throw_error("Cannot access {} property {}::${}", visibility_name(property.modifiers.visibility),
                cls.display_name(), *property.name);
}

bool passes(const Value& value, PropertyTest test) {
    if (test == PropertyTest::NonEmpty) return to_bool(value);
    return test == PropertyTest::Exists || value.deref().is_set();
}

// One operation on `$object->name`. Since warnings, conversions and magic methods run PHP code, it keeps the
// object and the name alive, and holds no pointer to a dynamic property across them.
class PropertyAccess {
public:
    PropertyAccess(Object& object, const String& name, const Class* scope)
        : object_(object),
          name_(name),
          cls_(object.cls()),
          scope_(scope),
          found_(look_up(cls_, name, scope)) {}

    Value read(bool quiet) {
        if (warn_if_incomplete()) return {};
        if (!quiet && cls_.magic.get == nullptr) report_misuse();
        if (const Value* value = find()) return value->deref();
        if (is_element()) return read_element(*object_, &as_offset(), quiet).deref();
        if (quiet && !magic_may_have_value()) return {};
        if (can_call(cls_.magic.get)) return call_getter().deref();
        if (!quiet) report_missing();
        return {};
    }

    Value read_for_write(WriteMode mode) {
        if (const Value* value = find()) {
            if (is_readonly() && !value->is_object()) throw_readonly("modify", *found_.property);
            return *value;
        }
        if (is_element()) return read_element(*object_, &as_offset(), false);
        if (is_readonly() && mode != WriteMode::Unset) throw_readonly("indirectly modify", *found_.property);
        if (!can_call(cls_.magic.get)) {
            if (!is_readonly()) report_missing();
            return {};
        }
        Value value = call_getter();
        if (!value.is_reference() && !value.is_object()) {
            notice("Indirect modification of overloaded property {}::${} has no effect", cls_.display_name(),
                   *name_);
        }
        return value;
    }

    Value write(Value value, bool strict_types) {
        throw_if_incomplete();
        if (cls_.magic.set == nullptr) report_misuse();
        if (find() != nullptr) {
            if (is_readonly()) throw_readonly("modify", *found_.property);
        } else if (is_element()) {
            write_element(*object_, &as_offset(), value);
            return value;
        } else if (can_call(cls_.magic.set)) {
            accessor(cls_.magic.set).call(&value);
            return value;
        } else {
            prepare_to_add();
        }
        if (const Property* property = typed()) check_property_type(*property, value, strict_types);
        return store(std::move(value), strict_types);
    }

    bool test(PropertyTest test) {
        if (warn_if_incomplete()) return false;
        if (const Value* value = find()) return passes(*value, test);
        if (is_element()) return has_element(*object_, as_offset(), test == PropertyTest::NonEmpty);
        if (test == PropertyTest::Exists || !can_call(cls_.magic.isset)) return false;
        const MagicAccessor isset = accessor(cls_.magic.isset);
        if (!to_bool(isset.call())) return false;
        if (test == PropertyTest::IsSet) return true;
        const MagicAccessor::Running still_testing(isset);
        return can_call(cls_.magic.get) && to_bool(accessor(cls_.magic.get).call());
    }

    void unset() {
        throw_if_incomplete();
        if (cls_.magic.unset == nullptr) report_misuse();
        const bool exists = find() != nullptr;
        if (has_slot() && (exists || is_uninitialized())) {
            unset_slot();
        } else if (exists) {
            Array::separate(object_->dynamic_properties).erase(ArrayKey::verbatim(*name_));
        } else if (is_element()) {
            unset_element(*object_, as_offset());
        } else if (can_call(cls_.magic.unset)) {
            accessor(cls_.magic.unset).call();
        } else {
            throw_if_forbidden();
        }
    }

    PropertyPlace place(WriteMode mode) {
        throw_if_incomplete();
        if (cls_.magic.get == nullptr) report_misuse();
        if (find() == nullptr) {
            if (is_element()) {
                // The read warns of a missing element.
                if (mode == WriteMode::ReadWrite) object_->native_state()->read_element(&as_offset());
                return {object_->native_state()->element_for_write(&as_offset())};
            }
            if (found_.kind == Lookup::kForbidden || can_call(cls_.magic.get)) return {};
            if (!has_slot()) check_dynamic_creation();
            if (mode == WriteMode::ReadWrite) report_missing();
        }
        if (is_readonly()) return {};
        Value& value = storage();
        if (value.is_undef() && typed() == nullptr) value = nullptr;
        return {&value, typed()};
    }

private:
    bool has_slot() const { return found_.kind == Lookup::kSlot; }
    Value& slot() const { return object_->slots()[found_.property->slot]; }
    const Property* typed() const {
        return has_slot() && found_.property->is_typed() ? found_.property : nullptr;
    }
    bool is_readonly() const { return has_slot() && found_.property->modifiers.is_readonly; }
    bool is_uninitialized() const {
        return typed() != nullptr && slot().is_undef() && slot().aux == Object::kUninitialized;
    }

    // Null if the property has no value.
    const Value* find() const {
        if (has_slot()) return slot().is_undef() ? nullptr : &slot();
        if (found_.kind == Lookup::kForbidden || !object_->dynamic_properties) return nullptr;
        return object_->dynamic_properties->find_name(*name_);
    }

    // Adds a missing dynamic property.
    Value& storage() const {
        if (has_slot()) return slot();
        ArrayRef& properties = object_->dynamic_properties;
        if (!properties) properties = Array::make_hash();
        return Array::separate(properties).lvalue(ArrayKey::verbatim(*name_)).leave_shared_box();
    }

    Value store(Value value, bool strict_types) const {
        Value& place = storage();
        if (!place.is_reference()) {
            place = value;
            return value;
        }
        const Ref<Reference> reference = place.as_reference();
        check_reference_type(*reference, value, strict_types);
        reference->value = value;
        return value;
    }

    void unset_slot() const {
        Value& value = slot();
        if (is_readonly()) {
            if (!value.is_undef()) throw_readonly("unset", *found_.property);
            check_readonly_scope("unset");
        }
        if (value.is_reference() && typed() != nullptr) value.as_reference().remove_type_source(*typed());
        value.aux = Object::kUnset;
        value = Value::undef();
    }

    bool is_element() const {
        return cls_.native != nullptr && object_->native_state()->has_elements_as_properties();
    }
    const Value& as_offset() { return offset_ = *name_; }

    MagicAccessor accessor(const Function* method) const { return {*object_, *name_, method}; }
    // A typed property that was never initialized does not reach the magic methods.
    bool can_call(const Function* method) const {
        return accessor(method).is_available() && !is_uninitialized();
    }
    bool magic_may_have_value() const {
        return !can_call(cls_.magic.isset) || to_bool(accessor(cls_.magic.isset).call());
    }

    Value call_getter() const {
        Value value = accessor(cls_.magic.get).call();
        const Property* property = typed();
        if (property == nullptr) return value;
        const bool strict_types = cls_.magic.get->declaration.strict_types;
        if (value.is_reference()) {
            check_property_binding(*property, value.as_reference(), strict_types);
        } else {
            check_property_type(*property, value, strict_types);
        }
        return value;
    }

    void prepare_to_add() const {
        throw_if_forbidden();
        if (!has_slot()) check_dynamic_creation();
        if (is_readonly()) check_readonly_scope("initialize");
    }

    void check_dynamic_creation() const {
        if (!cls_.forbids_dynamic_properties && (cls_.allows_dynamic_properties || survives_deprecation()))
            return;
        throw_error("Cannot create dynamic property {}::${}", cls_.display_name(), *name_);
    }

    // False if the error handler dropped the object, so that only this access and its opcode still hold it.
    bool survives_deprecation() const {
        const uint32_t holders = object_->refcount;
        deprecated("Creation of dynamic property {}::${} is deprecated", cls_.display_name(), *name_);
        return object_->refcount >= holders || object_->refcount > 2;
    }

    // A parent may initialize its readonly property even where a subclass declares it again.
    void check_readonly_scope(std::string_view action) const {
        const Property& property = *found_.property;
        if (property.owner == scope_ || find_in_ancestor_scope(cls_, *name_, scope_) != nullptr) return;
        throw_error("Cannot {} readonly property {}::${} from {}", action, property.owner->display_name(),
                    *name_, describe_scope(scope_));
    }

    bool warn_if_incomplete() const {
        if (!is_incomplete(cls_)) return false;
        warn_of_incomplete_access(*object_);
        return true;
    }

    void throw_if_incomplete() const {
        if (is_incomplete(cls_)) throw_incomplete_use(*object_, "modify a property");
    }

    void throw_if_forbidden() const {
        if (found_.kind != Lookup::kForbidden || is_element()) return;
        if (found_.property == nullptr) throw_error(R"(Cannot access property starting with "\0")");
        throw_inaccessible(cls_, *found_.property);
    }

    void report_misuse() const {
        throw_if_forbidden();
        if (found_.kind != Lookup::kStatic) return;
        notice("Accessing static property {}::${} as non static", cls_.display_name(), *name_);
    }

    void report_missing() const {
        throw_if_forbidden();
        if (const Property* property = typed()) {
            throw_error("Typed property {}::${} must not be accessed before initialization",
                        property->owner->display_name(), *name_);
        }
        warning("Undefined property: {}::${}", cls_.display_name(), name_->c_str());
    }

    const ObjectRef object_;
    const StringRef name_;
    const Class& cls_;
    const Class* scope_;
    const Lookup found_;
    Value offset_;
};

} // namespace

const Property* find_accessible_property(const Class& cls, const String& name, const Class* scope) {
    const Lookup found = look_up(cls, name, scope);
    return found.kind == Lookup::kSlot ? found.property : nullptr;
}

Value read_property(Object& object, const String& name, const Class* scope, bool quiet) {
    return PropertyAccess(object, name, scope).read(quiet);
}

Value write_property(Object& object, const String& name, Value value, const Class* scope, bool strict_types) {
    return PropertyAccess(object, name, scope).write(std::move(value), strict_types);
}

bool has_property(Object& object, const String& name, const Class* scope, PropertyTest test) {
    return PropertyAccess(object, name, scope).test(test);
}

void unset_property(Object& object, const String& name, const Class* scope) {
    PropertyAccess(object, name, scope).unset();
}

PropertyPlace property_place(Object& object, const String& name, const Class* scope, WriteMode mode) {
    return PropertyAccess(object, name, scope).place(mode);
}

Value read_property_for_write(Object& object, const String& name, const Class* scope, WriteMode mode) {
    return PropertyAccess(object, name, scope).read_for_write(mode);
}

void throw_readonly(std::string_view action, const Property& property) {
    throw_error("Cannot {} readonly property {}::${}", action, property.owner->display_name(),
                *property.name);
}

const Property* find_static_property(const Class& cls, const String& name, const Class* scope, bool quiet) {
    const Property* property = find_declared(cls, name);
    if (property != nullptr && !is_accessible(property->modifiers.visibility, *property->owner, scope)) {
        if (quiet) return nullptr;
        throw_inaccessible(cls, *property);
    }
    if (property == nullptr || !property->modifiers.is_static) {
        if (quiet) return nullptr;
        throw_error("Access to undeclared static property {}::${}", cls.display_name(), name);
    }
    initialize_class(cls);
    if (cls.kind == ClassKind::Trait) {
        deprecated(
            "Accessing static trait property {}::${} is deprecated, it should only be accessed on a class "
            "using the trait",
            cls.display_name(), name);
    }
    return property;
}

} // namespace calf

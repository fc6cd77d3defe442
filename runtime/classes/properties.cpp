#include "runtime/classes/properties.h"

#include <list>

#include "runtime/classes/hooks.h"
#include "runtime/classes/incomplete_class.h"
#include "runtime/classes/instances.h"
#include "runtime/classes/lazy_objects.h"
#include "runtime/classes/magic_accessors.h"
#include "runtime/classes/type_checks.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"

namespace calf {
namespace {

bool passes(const Value& value, PropertyTest test) {
    if (test == PropertyTest::NonEmpty) return to_bool(value);
    return test == PropertyTest::Exists || value.deref().is_set();
}

enum class Hooks : bool { Apply, Bypass };

// One operation on `$object->name`. Since warnings, conversions, hooks and magic methods run PHP code, it
// keeps the object and the name alive, and holds no pointer to a dynamic property across them.
class PropertyAccess {
public:
    PropertyAccess(Object& object, const String& name, const Class* scope, Hooks hooks = Hooks::Apply)
        : object_(object),
          name_(name),
          cls_(object.cls()),
          scope_(scope),
          found_(look_up_property(cls_, name, scope)),
          is_hooked_(is_declared() && property().is_hooked() && hooks == Hooks::Apply &&
                     !is_in_own_hook(object, property())) {}

    Value read(bool quiet) {
        if (NativeState* state = keeper()) {
            const bool is_absent = quiet && state->has_kept_property(*name_, false) == false;
            return is_absent ? Value() : state->read_kept_property(*name_);
        }
        if (warn_if_incomplete()) return {};
        if (!quiet && cls_.magic.get == nullptr) report_misuse();
        if (const Function* getter = hook(kGetHook)) return bound_method(*object_, *getter)();
        if (const Value* value = find()) return value->deref();
        if (is_element()) return read_element(*object_, &as_offset(), quiet).deref();
        if (quiet && !magic_may_have_value()) return {};
        if (can_call(cls_.magic.get)) return call_getter().deref();
        if (needs_instance()) return on_instance([&](PropertyAccess& real) { return real.read(quiet); });
        if (!quiet) report_missing();
        return {};
    }

    Value read_for_write(WriteMode mode) {
        if (NativeState* state = keeper()) return state->kept_property_for_write(*name_);
        if (is_hooked_ || (is_declared() && property().is_virtual)) return read_hooked_for_write();
        const Value* value = find();
        if (is_locked() && !needs_instance()) {
            if (value != nullptr && value->deref().is_object()) return value->deref();
            if (value == nullptr && mode == WriteMode::Unset) return {};
            if (is_readonly()) throw_readonly("indirectly modify", property());
            check_settable("indirectly modify", property(), scope_);
        }
        if (value != nullptr) return *value;
        if (is_element()) return read_element(*object_, &as_offset(), false);
        if (can_call(cls_.magic.get)) return call_getter_for_write();
        if (needs_instance())
            return on_instance([&](PropertyAccess& real) { return real.read_for_write(mode); });
        report_missing();
        return {};
    }

    Value write(Value value, bool strict_types) {
        if (NativeState* state = keeper()) {
            state->write_kept_property(*name_, value);
            return value;
        }
        throw_if_incomplete();
        if (cls_.magic.set == nullptr) report_misuse();
        if (const Function* setter = hook(kSetHook)) {
            check_settable("modify", property(), scope_);
            bound_method(*object_, *setter)(value);
            return value;
        }
        if (is_declared() && property().is_guarded()) object_->native_state()->check_assignment(*name_);
        const bool exists = find() != nullptr;
        if (!exists && is_element()) {
            write_element(*object_, &as_offset(), value);
            return value;
        }
        if (!exists && can_call(cls_.magic.set)) {
            accessor(cls_.magic.set).call(&value);
            return value;
        }
        check_changeable("modify");
        if (!exists && needs_instance())
            return on_instance(
                [&](PropertyAccess& real) { return real.write(std::move(value), strict_types); });
        if (!exists && !is_declared()) check_dynamic_creation();
        if (const Property* checked = typed()) check_property_type(*checked, value, strict_types);
        return store(std::move(value), strict_types);
    }

    bool test(PropertyTest test) {
        if (NativeState* state = keeper()) {
            const std::optional<bool> answer =
                state->has_kept_property(*name_, test == PropertyTest::NonEmpty);
            return answer ? *answer : passes(state->read_kept_property(*name_), test);
        }
        if (warn_if_incomplete()) return false;
        if (test == PropertyTest::Exists) {
            if (is_declared() && property().is_virtual) return true;
        } else if (const Function* getter = hook(kGetHook)) {
            return passes(bound_method(*object_, *getter)(), test);
        }
        if (const Value* value = find()) return passes(*value, test);
        if (is_element()) return has_element(*object_, as_offset(), test == PropertyTest::NonEmpty);
        if (test != PropertyTest::Exists && can_call(cls_.magic.isset)) return call_isset(test);
        return needs_instance() && on_instance([&](PropertyAccess& real) { return real.test(test); });
    }

    void unset() {
        if (NativeState* state = keeper()) return state->unset_kept_property(*name_);
        throw_if_incomplete();
        if (cls_.magic.unset == nullptr) report_misuse();
        if (is_declared() && property().is_hooked())
            throw_error("Cannot unset hooked property {}::${}", cls_.display_name(), *name_);
        const bool exists = find() != nullptr;
        if (!exists && is_element()) return unset_element(*object_, as_offset());
        if (!exists && can_call(cls_.magic.unset)) {
            accessor(cls_.magic.unset).call();
            return;
        }
        check_changeable("unset");
        if (!exists && needs_instance()) {
            on_instance([](PropertyAccess& real) { real.unset(); });
        } else if (is_declared()) {
            unset_slot();
        } else if (exists) {
            Array::separate(object_->dynamic_properties).erase(ArrayKey::verbatim(*name_));
        }
    }

    PropertyPlace place(WriteMode mode) {
        if (keeper() != nullptr) return {};
        throw_if_incomplete();
        if (cls_.magic.get == nullptr) report_misuse();
        if (is_hooked_ || (is_declared() && property().is_virtual)) return {};
        if (find() == nullptr) {
            if (is_element()) {
                // The read warns of a missing element.
                if (mode == WriteMode::ReadWrite) object_->native_state()->read_element(&as_offset());
                return {object_->native_state()->element_for_write(&as_offset()), nullptr, object_.get()};
            }
            if (found_.kind == PropertyLookup::kForbidden || can_call(cls_.magic.get)) return {};
            if (needs_instance()) return on_instance([&](PropertyAccess& real) { return real.place(mode); });
            if (!is_declared()) check_dynamic_creation();
            if (mode == WriteMode::ReadWrite) report_missing();
        }
        if (is_locked()) return {};
        Value& value = storage();
        if (value.is_undef() && typed() == nullptr) value = nullptr;
        return {&value, typed(), object_.get()};
    }

private:
    bool is_declared() const { return found_.kind == PropertyLookup::kDeclared; }
    const Property& property() const { return *found_.property; }
    Value& slot() const { return object_->slots()[property().slot]; }
    const Property* typed() const { return is_declared() && property().is_typed() ? &property() : nullptr; }
    bool is_readonly() const { return is_declared() && property().modifiers.is_readonly; }
    // Whether this code may not have its place.
    bool is_locked() const {
        return is_readonly() || (is_declared() && !property().is_settable_from(scope_));
    }
    bool is_uninitialized() const {
        return is_declared() && slot().is_undef() && slot().aux != Object::kUnset;
    }

    // The hook to call, or null if the slot serves.
    const Function* hook(HookKind kind) const {
        if (is_hooked_ && property().hooks[kind] != nullptr) return property().hooks[kind];
        if (!is_declared() || !property().is_virtual) return nullptr;
        const bool reads = kind == kGetHook;
        if (is_hooked_)
            throw_error("Property {}::${} is {}-only", cls_.display_name(), *name_, reads ? "write" : "read");
        throw_error("Must not {} virtual property {}::${}", reads ? "read from" : "write to",
                    cls_.display_name(), *name_);
    }

    Value read_hooked_for_write() {
        const Function* getter = hook(kGetHook);
        Value value =
            getter != nullptr ? bound_method(*object_, *getter).call_for_reference({}) : read(false);
        if (value.is_reference() || value.is_object()) return value;
        throw_error("Indirect modification of {}::${} is not allowed", cls_.display_name(), *name_);
    }

    // For a property that has no value here.
    bool needs_instance() const {
        return object_->is_lazy() && (is_declared() ? slot().aux == Object::kAwaitsInitializer
                                                    : found_.kind != PropertyLookup::kForbidden);
    }

    // Initializes a lazy object, and starts over. A magic method that runs for a proxy does not run again for
    // its instance.
    template <typename Action>
    std::invoke_result_t<Action, PropertyAccess&> on_instance(Action action) const {
        check_native_stack();
        PropertyAccess real(LazyObject(*object_).initialize(), *name_, scope_,
                            is_hooked_ ? Hooks::Apply : Hooks::Bypass);
        std::list<MagicAccessor::Running> running;
        using Magic = Class::MagicMethods;
        for (const auto method : {&Magic::get, &Magic::set, &Magic::isset, &Magic::unset}) {
            if (cls_.magic.*method != nullptr && !accessor(cls_.magic.*method).is_available())
                running.emplace_back(real.accessor(real.cls_.magic.*method));
        }
        return action(real);
    }

    // Null if the property has no value.
    const Value* find() const {
        if (is_declared()) return slot().is_undef() ? nullptr : &slot();
        if (found_.kind == PropertyLookup::kForbidden || !object_->dynamic_properties) return nullptr;
        return object_->dynamic_properties->find_name(*name_);
    }

    // Adds a missing dynamic property.
    Value& storage() const {
        if (is_declared()) return slot();
        ArrayRef& properties = object_->dynamic_properties;
        if (!properties) properties = Array::make_hash();
        return Array::separate(properties).lvalue(ArrayKey::verbatim(*name_)).leave_shared_box();
    }

    Value store(Value value, bool strict_types) const {
        Value& place = storage();
        if (is_readonly()) place.aux = Object::kUninitialized;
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
        if (value.is_reference() && typed() != nullptr) value.as_reference().remove_type_source(*typed());
        value.aux = Object::kUnset;
        value = Value::undef();
    }

    // Null unless the property is kept in the object's native state.
    NativeState* keeper() const {
        NativeState* state = object_->native_state();
        return state != nullptr && state->keeps_property(*name_) ? state : nullptr;
    }

    bool is_element() const {
        return cls_.native != nullptr && object_->native_state()->has_elements_as_properties();
    }
    const Value& as_offset() { return offset_ = *name_; }

    MagicAccessor accessor(const Function* method) const { return {*object_, *name_, method}; }
    // A property that was never initialized does not reach the magic methods.
    bool can_call(const Function* method) const {
        return accessor(method).is_available() && !is_uninitialized();
    }
    bool magic_may_have_value() const {
        return !can_call(cls_.magic.isset) || to_bool(accessor(cls_.magic.isset).call());
    }

    bool call_isset(PropertyTest test) const {
        const MagicAccessor isset = accessor(cls_.magic.isset);
        if (!to_bool(isset.call())) return false;
        if (test == PropertyTest::IsSet) return true;
        const MagicAccessor::Running still_testing(isset);
        return can_call(cls_.magic.get) && to_bool(accessor(cls_.magic.get).call());
    }

    Value call_getter() const {
        Value value = accessor(cls_.magic.get).call();
        if (typed() == nullptr) return value;
        const bool strict_types = cls_.magic.get->declaration.strict_types;
        Value given = value.deref();
        if (!matches_type(given, property().type, {property().owner}) &&
            !coerce_scalar(given, property().type.mask, strict_types)) {
            throw_type_error("Value of type {} returned from {}::__get() must be compatible with unset "
                             "property {}::${} of type {}",
                             type_name(given), cls_.magic.get->scope->display_name(),
                             property().owner->display_name(), *name_,
                             property().type.to_string(property().owner));
        }
        if (!value.is_reference()) return given;
        check_property_binding(property(), value.as_reference(), strict_types);
        return value;
    }

    Value call_getter_for_write() const {
        Value value = call_getter();
        if (!value.is_reference() && !value.is_object()) {
            notice("Indirect modification of overloaded property {}::${} has no effect", cls_.display_name(),
                   *name_);
        }
        return value;
    }

    void check_changeable(std::string_view action) const {
        throw_if_forbidden();
        if (!is_declared()) return;
        if (is_readonly() && !slot().is_undef() && slot().aux != Object::kWritableOnce)
            throw_readonly(action, property());
        check_settable(action, property(), scope_);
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

    bool warn_if_incomplete() const {
        if (!is_incomplete(cls_)) return false;
        warn_of_incomplete_access(*object_);
        return true;
    }

    void throw_if_incomplete() const {
        if (is_incomplete(cls_)) throw_incomplete_use(*object_, "modify a property");
    }

    void throw_if_forbidden() const {
        if (found_.kind != PropertyLookup::kForbidden || is_element()) return;
        if (found_.property == nullptr) throw_error(R"(Cannot access property starting with "\0")");
        throw_inaccessible(cls_, *found_.property);
    }

    void report_misuse() const {
        throw_if_forbidden();
        if (found_.kind != PropertyLookup::kStatic) return;
        notice("Accessing static property {}::${} as non static", cls_.display_name(), *name_);
    }

    void report_missing() const {
        throw_if_forbidden();
        if (typed() != nullptr) {
            throw_error("Typed property {}::${} must not be accessed before initialization",
                        property().owner->display_name(), *name_);
        }
        warning("Undefined property: {}::${}", cls_.display_name(), name_->c_str());
    }

    const ObjectRef object_;
    const StringRef name_;
    const Class& cls_;
    const Class* scope_;
    const PropertyLookup found_;
    const bool is_hooked_; // It has hooks, and they apply.
    Value offset_;
};

} // namespace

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

Value read_raw_property(Object& object, const Property& property) {
    return PropertyAccess(object, *property.name, property.owner, Hooks::Bypass).read(false);
}

void write_raw_property(Object& object, const Property& property, Value value) {
    PropertyAccess(object, *property.name, property.owner, Hooks::Bypass).write(std::move(value), false);
}

PropertyPlace property_place(Object& object, const String& name, const Class* scope, WriteMode mode) {
    return PropertyAccess(object, name, scope).place(mode);
}

Value read_property_for_write(Object& object, const String& name, const Class* scope, WriteMode mode) {
    return PropertyAccess(object, name, scope).read_for_write(mode);
}

} // namespace calf

#include "runtime/classes/instances.h"

#include <string>

#include "runtime/binding/library.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/lazy_objects.h"
#include "runtime/classes/properties.h"
#include "runtime/model/runtime.h"
#include "runtime/model/upcalls.h"
#include "runtime/operations/conversions.h"
#include "runtime/traces/traces.h"

namespace calf {
namespace {

struct StandardClass {
    const Class& cls = builtin_class("stdClass");
};

void copy_native_state(const Object& original, Object& copy) {
    const NativeLayout& layout = *copy.cls().native;
    NativeState* state = copy.native_state();
    state->~NativeState();
    try {
        layout.copy(state, *original.native_state());
    } catch (...) {
        // The object is about to be freed, which needs a state to destroy.
        layout.construct(state);
        copy.mark_destructed();
        throw;
    }
    copy.native_state()->attach(copy);
}

// Lets each readonly property of a new copy be written once more.
class ReadonlyUnlock {
public:
    explicit ReadonlyUnlock(Object& copy) : copy_(copy) { mark(Object::kWritableOnce); }
    ReadonlyUnlock(const ReadonlyUnlock&) = delete;
    ~ReadonlyUnlock() { mark(Object::kUninitialized); }

private:
    void mark(Object::SlotState state) const {
        if (!copy_.cls().has_readonly_properties) return;
        for (const Property* property : copy_.cls().slot_properties) {
            Value& slot = copy_.slots()[property->slot];
            if (property->modifiers.is_readonly && !slot.is_undef()) slot.aux = state;
        }
    }

    Object& copy_;
};

ObjectRef duplicate(Object& object) {
    if (object.is_lazy()) [[unlikely]] {
        check_native_stack();
        const ObjectRef held = object;
        const ObjectRef real = LazyObject(object).initialize();
        if (real.get() != &object) return LazyObject(object).proxy_for(duplicate(*real));
    }
    const Class& cls = object.cls();
    ObjectRef copy = Object::make_blank(cls);
    if (cls.native != nullptr) copy_native_state(object, *copy);
    copy_properties(object, *copy);
    if (cls.native != nullptr && cls.native->finish_clone != nullptr) cls.native->finish_clone(*copy, object);
    if (cls.magic.clone != nullptr) {
        const ReadonlyUnlock unlock(*copy);
        bound_method(*copy, *cls.magic.clone)();
    }
    return copy;
}

void apply_changes(Object& copy, const Array& changes, const Class* scope) {
    const ObjectRef real = copy.initialized();
    const ReadonlyUnlock unlock(*real);
    for (const auto [key, change] : changes) {
        const Value& value = change.deref_if_sole();
        if (value.is_reference())
            throw_error("Cannot assign by reference when cloning with updated properties");
        write_property(copy, *to_string(key.to_value()), value, scope, false);
    }
}

} // namespace

// A reference that something else holds too stays shared with the copy.
void copy_properties(const Object& original, Object& copy) {
    const std::span<const Property* const> properties = original.cls().slot_properties;
    for (size_t slot = 0; slot < properties.size(); ++slot) {
        const Value& source = original.slots()[slot];
        Value& target = copy.slots()[slot];
        target = source.deref_if_sole();
        if (source.is_undef()) target.aux = source.aux;
        if (target.is_reference() && properties[slot]->is_typed())
            target.as_reference().add_type_source(*properties[slot]);
    }
    if (original.dynamic_properties) copy.dynamic_properties = original.dynamic_properties->copy();
}

bool is_made_from_defaults(const Class& cls) {
    return !cls.is_throwable && (cls.native == nullptr || cls.native->initialize == nullptr);
}

ObjectRef instantiate(const Class& cls) {
    if (cls.kind != ClassKind::Class) {
        throw_error("Cannot instantiate {} {}", kind_name(cls.kind), cls.display_name());
    }
    if (cls.modifiers.is_abstract) throw_error("Cannot instantiate abstract class {}", cls.display_name());
    if (!cls.is_initialized) initialize_class(cls);
    ObjectRef object = Object::make(cls);
    if (cls.is_throwable) initialize_throwable(*object);
    if (cls.native != nullptr && cls.native->initialize != nullptr) cls.native->initialize(*object);
    return object;
}

const Function* constructor_for(const Class& cls, const Class* scope) {
    const BuiltinClass* builtin = cls.declaration->builtin;
    if (builtin != nullptr && !builtin->refusal_of_new.empty()) throw_new("Error", builtin->refusal_of_new);
    const Function* constructor = cls.magic.construct;
    if (constructor == nullptr || is_accessible(*constructor, scope)) return constructor;
    throw_error("Call to {} {}::{}() from {}", visibility_name(constructor->modifiers.visibility),
                constructor->scope->display_name(), *constructor->name, describe_scope(scope));
}

ObjectRef clone_object(Object& object, const Class* scope, const Array* changes) {
    const Class& cls = object.cls();
    if (!cls.is_cloneable)
        throw_error("Trying to clone an uncloneable object of class {}", cls.display_name());
    const Function* method = cls.magic.clone;
    if (method != nullptr && !is_accessible(*method, scope)) {
        throw_error("Call to {} method {}::__clone() from {}", visibility_name(method->modifiers.visibility),
                    method->scope->display_name(), describe_scope(scope));
    }
    ObjectRef copy = duplicate(object);
    if (changes != nullptr && !changes->is_empty()) apply_changes(*copy, *changes, scope);
    return copy;
}

ObjectRef make_std_object() {
    return instantiate(runtime().state<StandardClass>().cls);
}

bool is_instance_of(const Object& object, std::string_view builtin_class_name) {
    return object.cls().is_subtype_of(builtin_class(builtin_class_name));
}

ObjectRef instantiate_builtin(std::string_view class_name) {
    return instantiate(builtin_class(class_name));
}

} // namespace calf

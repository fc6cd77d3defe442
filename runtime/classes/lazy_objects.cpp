#include "runtime/classes/lazy_objects.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "runtime/classes/class_table.h"
#include "runtime/classes/instances.h"
#include "runtime/classes/properties.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"

namespace calf {
namespace {

struct LazyState {
    Laziness laziness;
    ObjectRef instance;
};

// An object that is here but not marked lazy is running its initializer.
struct LazyStates {
    std::unordered_map<const Object*, LazyState> by_object;
};

std::unordered_map<const Object*, LazyState>& lazy_states() {
    return runtime().state<LazyStates>().by_object;
}

bool awaits_initializer(const Value& slot) {
    return slot.is_undef() && slot.aux == Object::kAwaitsInitializer;
}

void check_can_be_lazy(const Class& cls) {
    for (const Class* ancestor = &cls; ancestor != nullptr; ancestor = ancestor->parent) {
        if (!ancestor->is_builtin() || ancestor->name->view() == "stdClass") continue;
        if (ancestor == &cls)
            throw_error("Cannot make instance of internal class lazy: {} is internal", *cls.name);
        throw_error("Cannot make instance of internal class lazy: {} inherits internal class {}",
                    cls.display_name(), *ancestor->name);
    }
}

// Gives the old value to the caller, since its destructor must not see the object half changed.
Value replace_slot(Object& object, const Property& property, Value value, uint32_t state) {
    Value& slot = object.slots()[property.slot];
    if (property.is_typed() && slot.is_reference()) slot.as_reference().remove_type_source(property);
    if (property.is_typed() && value.is_reference()) value.as_reference().add_type_source(property);
    slot.aux = state;
    return std::exchange(slot, std::move(value));
}

void fill_default(Object& object, const Property& property) {
    if (!awaits_initializer(object.slots()[property.slot])) return;
    replace_slot(object, property, object.cls().default_slots[property.slot], Object::kUninitialized);
}

// The properties as they were before a ghost's initializer ran, for when it fails.
class PropertySnapshot {
public:
    explicit PropertySnapshot(Object& object) : object_(object), dynamic_(object.dynamic_properties) {
        for (const Property* property : object.cls().slot_properties) {
            const Value& slot = object.slots()[property->slot];
            slots_.emplace_back(slot, slot.aux);
        }
    }

    void restore() {
        for (const Property* property : object_.cls().slot_properties) {
            auto& [value, state] = slots_[property->slot];
            value = replace_slot(object_, *property, std::move(value), state);
        }
        std::swap(dynamic_, object_.dynamic_properties);
    }

private:
    Object& object_;
    std::vector<std::pair<Value, uint32_t>> slots_;
    ArrayRef dynamic_;
};

bool can_stand_for(const Class& proxy, const Class& real) {
    return proxy.is_subtype_of(real) && proxy.slot_properties.size() == real.slot_properties.size() &&
           proxy.magic.destruct == real.magic.destruct && proxy.magic.clone == real.magic.clone;
}

void check_real_instance(const Object& proxy, const Value& given) {
    if (!given.is_object()) {
        throw_type_error(
            "Lazy proxy factory must return an instance of a class compatible with {}, {} returned",
            proxy.cls().display_name(), value_name(given));
    }
    const Object& real = given.as_object();
    if (!can_stand_for(proxy.cls(), real.cls())) {
        throw_type_error("The real instance class {} is not compatible with the proxy class {}. The proxy "
                         "must be a instance of the same class as the real instance, or a sub-class with no "
                         "additional properties, and no overrides of the __destructor or __clone methods.",
                         real.cls().display_name(), proxy.cls().display_name());
    }
    if (&real == &proxy || real.is_lazy()) throw_error("Lazy proxy factory must return a non-lazy object");
}

} // namespace

Object& Object::initialize_lazy_object() {
    Object* object = this;
    while (object->is_lazy()) {
        object = &LazyObject(*object).initialize();
    }
    return *object;
}

const Object& Object::follow_proxies() const {
    const Object* object = this;
    while (const Object* instance = LazyObject(const_cast<Object&>(*object)).instance()) {
        object = instance;
    }
    return *object;
}

ObjectRef LazyObject::make(const Class& cls, Laziness laziness) {
    if (cls.kind == ClassKind::Class && !cls.modifiers.is_abstract) check_can_be_lazy(cls);
    ObjectRef object = instantiate(cls);
    for (const Property* property : cls.slot_properties) {
        replace_slot(*object, *property, Value::undef(), Object::kAwaitsInitializer);
    }
    LazyObject(*object).begin(std::move(laziness));
    return object;
}

void LazyObject::reset(const Class& cls, Laziness laziness, bool destructs) const {
    const Class& own_class = object_.cls();
    check_can_be_lazy(own_class);
    if (object_.is_lazy()) {
        object_.mark_destructed();
        drop_state();
    } else if (lazy_states().contains(&object_)) {
        throw_error("Can not reset an object while it is being initialized");
    } else if (destructs) {
        object_.destruct();
    }
    check_pending();
    object_.flags &= ~Object::kDestructed;

    std::vector<Value> dropped;
    if (object_.dynamic_properties) dropped.emplace_back(std::exchange(object_.dynamic_properties, nullptr));
    for (size_t slot = 0; slot < cls.slot_properties.size(); ++slot) {
        const Property& property = *own_class.slot_properties[slot];
        const Value& value = object_.slots()[slot];
        const bool is_fixed = property.modifiers.is_readonly && !value.is_undef() &&
                              value.aux != Object::kWritableOnce &&
                              (own_class.modifiers.is_final || property.modifiers.is_final);
        if (!is_fixed)
            dropped.push_back(replace_slot(object_, property, Value::undef(), Object::kAwaitsInitializer));
    }
    begin(std::move(laziness));
}

void LazyObject::begin(Laziness laziness) const {
    // A destructor that reset() ran may have made the object lazy already.
    const LazyState earlier = std::exchange(lazy_states()[&object_], {std::move(laziness)});
    object_.flags |= Object::kLazy;
    settle_if_complete();
}

const Laziness* LazyObject::pending() const {
    return object_.is_lazy() && instance() == nullptr ? &lazy_states().at(&object_).laziness : nullptr;
}

Object* LazyObject::instance() const {
    return object_.is_lazy() ? lazy_states().at(&object_).instance.get() : nullptr;
}

Object& LazyObject::initialize() const {
    if (pending() == nullptr) return object_.is_lazy() ? *instance() : object_;
    const ObjectRef held = object_;
    PropertySnapshot snapshot(object_);
    Laziness laziness = std::exchange(lazy_states().at(&object_).laziness, {});
    object_.flags &= ~Object::kLazy;
    ObjectRef real;
    try {
        real = run_initializer(laziness);
    } catch (const Unwind&) {
        if (!laziness.is_proxy) snapshot.restore();
        lazy_states().at(&object_).laziness = std::move(laziness);
        object_.flags |= Object::kLazy;
        throw;
    }
    if (!real) {
        drop_state();
        return object_;
    }
    become_proxy_for(std::move(real));
    return object_.is_lazy() && instance() != nullptr ? *instance() : object_;
}

// Gives a proxy's instance.
ObjectRef LazyObject::run_initializer(const Laziness& laziness) const {
    if (!laziness.is_proxy) fill_defaults();
    Value result = laziness.initializer(object_);
    if (laziness.is_proxy) {
        check_real_instance(object_, result);
        return result.take<Object>();
    }
    if (!result.is_null()) throw_type_error("Lazy object initializer must return NULL or no value");
    return nullptr;
}

void LazyObject::become_proxy_for(ObjectRef real) const {
    const ArrayRef dynamic = std::exchange(object_.dynamic_properties, nullptr);
    std::vector<Value> dropped;
    for (const Property* property : object_.cls().slot_properties) {
        dropped.push_back(replace_slot(object_, *property, Value::undef(), Object::kAwaitsInitializer));
    }
    lazy_states()[&object_].instance = std::move(real);
    object_.flags |= Object::kLazy;
}

ObjectRef LazyObject::proxy_for(ObjectRef other) const {
    ObjectRef proxy = Object::make(object_.cls());
    LazyObject(*proxy).become_proxy_for(std::move(other));
    return proxy;
}

void LazyObject::fill_defaults() const {
    for (const Property* property : object_.cls().slot_properties) {
        fill_default(object_, *property);
    }
}

void LazyObject::mark_initialized() const {
    if (pending() == nullptr) return;
    fill_defaults();
    drop_state();
}

void LazyObject::skip(const Property& property) const {
    if (Object* real = instance()) return LazyObject(*real).skip(property);
    fill_default(object_, *object_.cls().slot_properties[property.slot]);
    settle_if_complete();
}

void LazyObject::set_without_initializing(const Property& property, Value value) const {
    if (const ObjectRef real = ObjectRef::share(instance()))
        return LazyObject(*real).set_without_initializing(property, std::move(value));
    Value& slot = object_.slots()[property.slot];
    const bool was_waiting = awaits_initializer(slot);
    if (was_waiting) slot.aux = Object::kUninitialized;
    try {
        write_raw_property(object_, property, std::move(value));
    } catch (const Unwind&) {
        if (was_waiting && slot.is_undef() && pending() != nullptr) slot.aux = Object::kAwaitsInitializer;
        throw;
    }
    settle_if_complete();
}

void LazyObject::settle_if_complete() const {
    const Value* slots = object_.slots();
    if (pending() != nullptr &&
        std::none_of(slots, slots + object_.cls().slot_properties.size(), awaits_initializer))
        drop_state();
}

void LazyObject::visit_children(ChildVisitor& visitor) const {
    LazyState& state = lazy_states().at(&object_);
    visitor.visit(state.laziness.written_initializer);
    state.laziness.initializer.visit_children(visitor);
    visitor.visit(state.instance);
}

void LazyObject::drop_state() const noexcept {
    object_.flags &= ~Object::kLazy;
    // It is out of the table by the time that its values are released.
    const auto state = lazy_states().extract(&object_);
}

} // namespace calf

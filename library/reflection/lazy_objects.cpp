#include "library/reflection/lazy_objects.h"

#include "library/reflection/members.h"
#include "runtime/classes/lazy_objects.h"

namespace calf::reflection {
namespace {

constexpr int64_t kSkipInitializationOnSerialize = 8;
constexpr int64_t kSkipDestructor = 16;

void require_instance_of(const Class& cls, const Object& object) {
    if (object.cls().is_subtype_of(cls)) return;
    throw_argument_type_error(1, "must be of type {}, {} given", cls.display_name(),
                              object.cls().display_name());
}

// The initializer is the argument at that position, and the options follow it.
Laziness laziness_from(Frame& frame, uint32_t position, const Callable& initializer, LazyKind kind,
                       int64_t options) {
    if ((options & ~(kSkipInitializationOnSerialize | kSkipDestructor)) != 0)
        throw_new("ReflectionException", describe_argument(position + 2) + " contains invalid flags");
    return {frame.slots()[position], initializer, kind == LazyKind::Proxy,
            (options & kSkipInitializationOnSerialize) != 0};
}

// What the object's own class has in the place of the reflected property.
const Property& slot_property_of(const PropertySubject& self, const Object& object, std::string_view method) {
    require_instance_of(*self.found_in, object);
    const Property* property = effective_property(self, object);
    const Class& owner = property != nullptr ? *property->owner : *self.found_in;
    if (property == nullptr || !property->has_slot()) {
        const std::string_view kind = property == nullptr    ? "dynamic"
                                      : property->is_virtual ? "virtual"
                                                             : "static";
        throw_new("ReflectionException", fmt::format("Can not use {} on {} property {}::${}", method, kind,
                                                     owner.display_name(), self.name()));
    }
    if (object.cls().native != nullptr)
        throw_new("ReflectionException",
                  fmt::format("Can not use {} on internal class {}", method, object.cls().display_name()));
    return *property;
}

} // namespace

ObjectRef new_lazy_object(LazyKind kind, const ClassSubject& self, Frame& frame, const Callable& initializer,
                          int64_t options) {
    Laziness laziness = laziness_from(frame, 0, initializer, kind, options);
    if (options & kSkipDestructor)
        throw_new("ReflectionException",
                  describe_argument(2) + " does not accept ReflectionClass::SKIP_DESTRUCTOR");
    return LazyObject::make(*self.cls, std::move(laziness));
}

void reset_as_lazy(LazyKind kind, const ClassSubject& self, Frame& frame, Object& object,
                   const Callable& initializer, int64_t options) {
    require_instance_of(*self.cls, object);
    Laziness laziness = laziness_from(frame, 1, initializer, kind, options);
    if (LazyObject(object).pending() != nullptr) throw_new("ReflectionException", "Object is already lazy");
    LazyObject(object).reset(*self.cls, std::move(laziness), (options & kSkipDestructor) == 0);
}

ObjectRef initialize_lazy_object(const ClassSubject& self, Object& object) {
    require_instance_of(*self.cls, object);
    return object.initialized();
}

bool is_uninitialized_lazy_object(const ClassSubject& self, Object& object) {
    require_instance_of(*self.cls, object);
    return LazyObject(object).pending() != nullptr;
}

ObjectRef mark_lazy_object_as_initialized(const ClassSubject& self, Object& object) {
    require_instance_of(*self.cls, object);
    LazyObject(object).mark_initialized();
    return const_cast<Object&>(object.behind_proxies());
}

Value get_lazy_initializer(const ClassSubject& self, Object& object) {
    require_instance_of(*self.cls, object);
    const Laziness* laziness = LazyObject(object).pending();
    return laziness != nullptr ? laziness->written_initializer : Value();
}

void set_without_lazy_initialization(const PropertySubject& self, Object& object, const Value& value) {
    LazyObject(object).set_without_initializing(
        slot_property_of(self, object, "setRawValueWithoutLazyInitialization"), value);
}

void skip_lazy_initialization(const PropertySubject& self, Object& object) {
    LazyObject(object).skip(slot_property_of(self, object, "skipLazyInitialization"));
}

bool is_lazy_property(const PropertySubject& self, Object& object) {
    require_instance_of(*self.found_in, object);
    if (self.property == nullptr || !self.property->has_slot()) return false;
    const Object& real = object.behind_proxies();
    const Value& slot = real.slots()[self.property->slot];
    return real.is_lazy() && slot.is_undef() && slot.aux == Object::kAwaitsInitializer;
}

} // namespace calf::reflection

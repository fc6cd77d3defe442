#pragma once

#include "library/reflection/subjects.h"

// The methods of ReflectionClass and ReflectionProperty that deal with lazy objects.
namespace calf::reflection {

enum class LazyKind : bool { Ghost, Proxy };

ObjectRef new_lazy_object(LazyKind kind, const ClassSubject& self, Frame& frame, const Callable& initializer,
                          int64_t options);
void reset_as_lazy(LazyKind kind, const ClassSubject& self, Frame& frame, Object& object,
                   const Callable& initializer, int64_t options);

template <LazyKind Kind>
ObjectRef new_lazy(const ClassSubject& self, Frame& frame, const Callable& initializer, int64_t options) {
    return new_lazy_object(Kind, self, frame, initializer, options);
}

template <LazyKind Kind>
void reset_as(const ClassSubject& self, Frame& frame, Object& object, const Callable& initializer,
              int64_t options) {
    reset_as_lazy(Kind, self, frame, object, initializer, options);
}

ObjectRef initialize_lazy_object(const ClassSubject& self, Object& object);
bool is_uninitialized_lazy_object(const ClassSubject& self, Object& object);
ObjectRef mark_lazy_object_as_initialized(const ClassSubject& self, Object& object);
Value get_lazy_initializer(const ClassSubject& self, Object& object);

void set_without_lazy_initialization(const PropertySubject& self, Object& object, const Value& value);
void skip_lazy_initialization(const PropertySubject& self, Object& object);
bool is_lazy_property(const PropertySubject& self, Object& object);

} // namespace calf::reflection

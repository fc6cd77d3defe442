#pragma once

#include "runtime/model/class.h"
#include "runtime/model/native_state.h"

// What can be done with an object as a whole. Each function throws as PHP's own operation does.
namespace calf {

// As `new` before the constructor: refuses abstract classes and the like, and gives an exception its trace.
ObjectRef instantiate(const Class& cls);
// Whether Object::make() is all that instantiate() comes to, once that has succeeded for the class.
bool is_made_from_defaults(const Class& cls);
// The constructor that `new` calls from `scope`, or null if there is none.
const Function* constructor_for(const Class& cls, const Class* scope);
// `changes` are assigned to the copy after __clone(), readonly properties too.
ObjectRef clone_object(Object& object, const Class* scope, const Array* changes = nullptr);
// The part of `clone` that follows making an instance of the same class.
void copy_properties(const Object& original, Object& copy);
ObjectRef make_std_object();

bool is_instance_of(const Object& object, std::string_view builtin_class_name);

// For a Traversable.
Ref<ObjectIterator> iterate(Object& object, bool by_reference = false);

// `$object[$offset]`, through ArrayAccess. A null offset is `[]`.
Value read_element(Object& object, const Value* offset, bool quiet); // May be a reference.
void write_element(Object& object, const Value* offset, Value value);
bool has_element(Object& object, const Value& offset, bool non_empty);
int64_t count_elements(Object& countable);
void unset_element(Object& object, const Value& offset);

} // namespace calf

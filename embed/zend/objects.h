#pragma once

#include "include/zend/php.h"
#include "runtime/binding/library.h"

// The instances of classes with a create_object handler.
namespace calf::zend {

const NativeLayout& storage_layout();

// Any object, as a zval holds it. Adds no count.
zend_object_value value_for(const Object& object);
// The inverse. This is how the engine learns the handlers that C code has given a new object.
Object& object_for(const zend_object_value& value);

// Runs the free handlers of the objects that are left.
void free_all_storage();

} // namespace calf::zend

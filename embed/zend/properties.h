#pragma once

#include "include/zend/php.h"
#include "runtime/model/class.h"

namespace calf::zend {

// Stores under a mangled name, as a write to PHP 5's table of properties does: with no regard to visibility
// or magic methods. Undef removes the property. It runs no PHP code.
void store_property(Object& object, ArrayKey mangled_name, Value value);

// Where C code can read and write the property until the call ends. Null if `scope` reaches no such property.
zval** find_property(zval* object, const String& name, const Class* scope);
// As find_property(), but goes on to __get(), or a warning.
zval* lend_property(zval* object, const String& name, const Class* scope, bool is_quiet);
// Leaves the caller its count on `value`.
bool assign_property(zval* object, const String& name, const Class* scope, zval* value);

} // namespace calf::zend

#pragma once

#include <optional>

#include "include/zend/php.h"
#include "runtime/model/class.h"

// Object handlers: the standard ones, and the ways by which the engine reaches an extension's own.
namespace calf::zend {

// Gives the class hidden magic methods that call the handlers which are not standard.
void route_to_handlers(const Class& cls, const zend_object_handlers& handlers);

// Null and nothing, if the object has the standard handler.
ArrayRef properties_from_handler(Object& object, bool is_for_debugging);
std::optional<int> compare_by_handler(Object& left, Object& right);

} // namespace calf::zend

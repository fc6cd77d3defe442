#pragma once

#include "runtime/model/class.h"

namespace calf {

// Whether the running code is a hook of this property on this object, and so reaches its slot.
bool is_in_own_hook(const Object& object, const Property& property);

// What parent::$property::get() or set() calls in `hook`. Where the parent has no such hook, a built-in
// stands in.
const Function& parent_hook(const Function& hook);

} // namespace calf

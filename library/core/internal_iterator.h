#pragma once

#include "runtime/model/native_state.h"

namespace calf {

// An InternalIterator, which the getIterator() of a built-in class returns.
ObjectRef make_internal_iterator(Ref<ObjectIterator> iterator);

} // namespace calf

#pragma once

#include "runtime/classes/instances.h"
#include "runtime/errors/errors.h"

namespace calf {

// A new instance, which `construct` is given to set up. As after a `new` that fails, it is never destructed
// if that throws.
template <typename Construct>
ObjectRef instantiate_with(const Class& cls, Construct construct) {
    ObjectRef object = instantiate(cls);
    try {
        construct(*object);
    } catch (const Unwind&) {
        object->mark_destructed();
        throw;
    }
    return object;
}

} // namespace calf

#pragma once

#include <vector>

#include "runtime/values/object.h"

namespace calf {

// Destructs the objects that a collection has found to be garbage. What they throw is left pending.
// An object whose own destructor cut it loose goes into `orphans`, since PHP counts it as collected.
//
// Inside a fiber the destructors get a fiber of their own, so that one can suspend without holding up the
// collection. The rest then go on in yet another.
void run_destructors(const std::vector<Object*>& objects, std::vector<ObjectRef>& orphans) noexcept;

} // namespace calf

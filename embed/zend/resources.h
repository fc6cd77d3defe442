#pragma once

#include <cstdint>

#include "runtime/values/internal_cell.h"

// C code knows a resource by its id. These keep the counts that zvals hold through one.
namespace calf::zend {

// Returns the id.
int64_t hold_resource(Resource& resource);
void release_resource(int64_t id);
// Null if C code holds no such resource.
Value resource_with_id(int64_t id);

// Runs the destructors of those that are still open, the latest first, and then of the persistent list.
void close_all_resources();

} // namespace calf::zend

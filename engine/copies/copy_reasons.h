#pragma once

#include <cstdint>
#include <string>

#include "engine/copies/holder_search.h"
#include "runtime/values/copy_observer.h"

// Why the running code copies a value, in the script's own terms. `place` is the line that is blamed for it.
namespace calf {

struct CopyReason {
    std::string text;
    std::string fix; // Empty if there is none.
    bool is_fix_for_loops = false;
};

// For a value that something else holds too.
CopyReason explain_separation(const HeapCell& original, const FileLine& place);
// For an outdated array that is about to be read.
CopyReason explain_read(const Array& old, const FileLine& place);
CopyReason explain_rebuild(CopyKind kind, const HeapCell& value, const FileLine& place);

} // namespace calf

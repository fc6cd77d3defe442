#pragma once

#include <cstdint>

#include "runtime/values/array.h"
#include "runtime/values/copy_observer.h"
#include "runtime/values/undo_log.h"

// A write to a large shared array makes a new version, which takes the storage. The old one is outdated, and
// gets storage again only if it is read.
//
//   old ── newer_ ──▶ middle ── newer_ ──▶ newest ── values_ ──▶ [ p | q | x | y ]
//       ◀── older ─── changes ◀── older ── changes
//                     2 => r
//
// An outdated version keeps its size, flags, pointer and next index, and looks like a list with no positions.
// Its element at position p is in its newer neighbour's log, or else it is that neighbour's element at p +
// shift. The storage always has room for the positions of every version, and all versions are of one kind.
namespace calf {

// Follows the header of an array that was made as a new version.
struct Array::Changes {
    // Whether the older version shares the newer one's element at this position.
    bool shares(uint32_t position) const {
        const uint32_t older_position = position - shift;
        return older_position < older_end && log.find(older_position) == nullptr;
    }

    Array* older;
    uint32_t older_end;    // Its end_position().
    int32_t shift = 0;     // What was added at the head of a list, less what was dropped there.
    uint32_t patience;     // How many more changes and lookups are cheaper than restoring the older one.
    uint32_t chain_work;   // The versions and log entries behind the older one, at most.
    uint32_t shortest_end; // Of all older versions, at most.
    uint32_t written_at;   // From note_deferral().
    UndoLog log;
};

} // namespace calf

#pragma once

#include "runtime/model/frame.h"

// How built-ins and operators get the only count on an operand that their result is about to replace. They
// ask when nothing can fail or run PHP code any more, so the place that lends its value is never seen empty.
namespace calf {

// Whether the running built-in's result has every element of all of its arguments.
enum class Elements : uint8_t { Kept, MayBeDropped };

bool claim_shared_argument(const HeapCell& argument, Elements elements);

// For an argument that the running built-in took as a Ref. True if it is unshared now.
inline bool claim_argument(const HeapCell& argument, Elements elements = Elements::MayBeDropped) {
    return !argument.is_shared() || claim_shared_argument(argument, elements);
}

// For the left operand of the frame's current op, on which the caller holds one count. True if it is unshared
// now. The op must keep every element of it.
bool claim_operand(Frame& frame, const HeapCell& operand);

// Whether `[...$array]` would equal the array in every way that a script can tell.
bool unpacks_to_itself(const Array& array);

} // namespace calf

#pragma once

#include "runtime/model/frame.h"

namespace calf {

// Whether the arguments of a built-in's frame are right as they are: the usual case.
[[gnu::always_inline]] inline bool has_plain_arguments(const Frame& frame, const Function& builtin,
                                                       uint32_t count) {
    if (count < builtin.required_count || count > builtin.plain_masks.size()) return false;
    for (uint32_t position = 0; position < count; ++position) {
        const Value& argument = frame.slots()[position];
        if ((builtin.plain_masks[position] & mask_of(argument.type())) != 0) [[likely]] {
            continue;
        }
        if (position != 0 || (builtin.referenced_mask & mask_of(argument.deref().type())) == 0) return false;
    }
    return true;
}

// Counts, checks and coerces the arguments of the running built-in, with PHP's errors. False if one of those
// is pending.
bool check_builtin_arguments(Frame& frame);

} // namespace calf

#pragma once

#include "runtime/errors/errors.h"

namespace calf {

// For a warning after which PHP finishes the operation even if the error handler throws. The exception stays
// pending until the instruction ends, as a destructor's does, and no PHP code but destructors runs meanwhile.
template <typename Warn>
void warn_and_carry_on(Warn warn) {
    try {
        warn();
    } catch (const Unwind&) {
        if (core().unwinding != Unwinding::Exception) throw;
    }
}

} // namespace calf

#pragma once

#include "runtime/errors/errors.h"

namespace calf {

// For a callback from a C library, which no exception may pass through. False if `work` threw or something
// was pending, which then stays so.
template <typename Work>
bool guarded(Work work) noexcept {
    try {
        check_pending();
        work();
        check_pending();
        return true;
    } catch (const Unwind&) {
        return false;
    }
}

} // namespace calf

#include "engine/command/stack_size.h"

#include <sys/resource.h>

#include <algorithm>

#include "runtime/support/address_space.h"

namespace calf {

// Linux leaves at least 128 MB free below the main stack, and reads the limit each time the stack grows.
EngineOptions with_large_stack(EngineOptions options) {
    constexpr rlim_t kWanted = rlim_t{100} << 20;
    rlimit limit{};
    getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = std::min(kWanted, limit.rlim_max);
    setrlimit(RLIMIT_STACK, &limit);
    // An eighth is for the arguments and the environment, and another for what runs between two checks.
    options.native_stack_bytes = claim_native_stack(limit.rlim_cur / 8 * 7) / 7 * 6;
    return options;
}

} // namespace calf

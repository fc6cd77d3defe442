#pragma once

#include <cerrno>

#include "runtime/collector/collector.h"
#include "runtime/model/runtime.h"

namespace calf {

// Calls `open`, which takes a descriptor or sets errno. If they have run out, garbage cycles may hold some,
// so it collects those and calls `open` again. Destructors may run, and what they throw is left pending.
template <typename Open>
auto retry_after_collecting(Open open) {
    errno = 0;
    const auto result = open();
    if ((errno != EMFILE && errno != ENFILE) || !runtime().settings.get_bool("zend.enable_gc")) return result;
    collect_cycles();
    return open();
}

} // namespace calf

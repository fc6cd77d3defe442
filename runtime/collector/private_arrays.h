#pragma once

#include <cstddef>

namespace calf {

// For a NativeState that keeps its contents in arrays of which PHP has no counterpart, so that
// gc_collect_cycles() does not count them. It must still visit them: refcounts change during a scan, so what
// it visits may not depend on whether they are shared.
class PrivateArrays {
public:
    // Those that die with this object.
    virtual size_t count_private_arrays() const = 0;

protected:
    ~PrivateArrays() = default;
};

} // namespace calf

#pragma once

#include <memory>
#include <vector>

#include "runtime/bytecode/declarations.h"
#include "runtime/values/heap_charge.h"

namespace calf {

// Owns the compiled units of an engine, and counts them towards memory_limit.
class UnitTable {
public:
    UnitRef add(std::unique_ptr<Unit> unit);
    // Frees the units that nothing holds, once enough have been added to pay for the search. The destructors
    // of their static variables may run.
    void free_unused();
    // Changes whenever code is freed, after which its addresses may stand for other code.
    uint64_t generation() const { return generation_; }

private:
    struct Entry {
        std::unique_ptr<Unit> unit;
        HeapCharge charge;
    };

    std::vector<Entry> entries_;
    size_t added_bytes_ = 0;
    uint64_t generation_ = 0;
};

} // namespace calf

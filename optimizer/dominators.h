#pragma once

#include <cstdint>
#include <optional>

#include "optimizer/control_flow.h"
#include "optimizer/index_lists.h"

namespace calf {

// The dominator tree of a graph, exception edges included.
class Dominators {
public:
    explicit Dominators(const ControlFlowGraph& graph);

    bool reaches_every_block() const { return reached_count_ == parent_.size(); }
    bool has_one_predecessor(uint32_t block) const;
    // The immediate dominator; kNoIndex for the entry.
    uint32_t parent(uint32_t block) const { return parent_[block]; }
    // For each block, the joins where its dominance ends. Nothing if there are more than `limit` in all.
    std::optional<IndexLists> frontiers(size_t limit) const;

private:
    IndexLists predecessors_;
    Indexes parent_;
    size_t reached_count_ = 0;
};

} // namespace calf

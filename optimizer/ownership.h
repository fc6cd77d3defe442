#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "optimizer/control_flow.h"

namespace calf {

struct Owned {
    uint32_t temporary = 0;
    uint32_t sent = 0; // For a Call: how many arguments are in place.

    bool operator==(const Owned&) const = default;
};

// The temporaries owned at one point, in ascending order. There are as many as expressions nest.
class OwnedSet {
public:
    void assign(std::span<const Owned> owned) { owned_.assign(owned.begin(), owned.end()); }
    std::span<const Owned> view() const { return owned_; }
    bool contains(uint32_t temporary) const;
    void add(uint32_t temporary);

    // Moves past an op, along its Next or Jump edge.
    void step(const Op& op, EdgeKind edge);

private:
    std::vector<Owned>::iterator position_of(uint32_t temporary);

    std::vector<Owned> owned_;
};

// Whether the op consumes the temporary on any edge, and so frees it itself if it throws.
bool may_consume(const Op& op, uint32_t temporary);

// What is owned where each block starts, computed forward: a temporary is owned from the edge that defines it
// until an op consumes it. The first path to arrive decides, and the verifier checks that the others agree.
class Ownership {
public:
    Ownership(const Bytecode& code, const ControlFlowGraph& graph);

    bool is_reached(uint32_t block) const { return blocks_[block].is_known; }
    std::span<const Owned> at_block(uint32_t block) const { return view(blocks_[block]); }
    // What is owned where the handler's region is entered, and so outlives an exception that it takes.
    std::span<const Owned> kept_by(uint32_t handler) const { return view(handlers_[handler]); }

private:
    struct State {
        uint32_t start = 0;
        uint32_t size = 0;
        bool is_known = false;
    };

    std::span<const Owned> view(const State& state) const { return {pool_.data() + state.start, state.size}; }
    void enter_regions(const Bytecode& code, const ControlFlowGraph& graph, uint32_t block);
    void leave_block(const Bytecode& code, const ControlFlowGraph& graph, uint32_t block);
    void arrive(uint32_t block, const OwnedSet& owned);

    std::vector<Owned> pool_;
    std::vector<State> blocks_;
    std::vector<State> handlers_;
    std::vector<uint32_t> pending_;
    OwnedSet in_block_;
    OwnedSet on_edge_;
};

} // namespace calf

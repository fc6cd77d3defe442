#pragma once

#include <cstdint>
#include <span>
#include <utility>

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
    void assign(std::span<const Owned> owned) { owned_.assign(owned); }
    std::span<const Owned> view() const { return owned_; }
    bool contains(uint32_t temporary) const;
    void add(uint32_t temporary) {
        owned_.push_back({temporary});
        for (Owned* added = &owned_.back(); added != owned_.begin() && added[-1].temporary > temporary;
             --added) {
            std::swap(added[-1], added[0]);
        }
    }

    // Moves past an op, along its Next or Jump edge.
    void step(const Op& op, EdgeKind edge);

private:
    SmallVector<Owned, 16> owned_;
};

constexpr bool consumes_on(Use use, EdgeKind edge) {
    if (always_consumes(use)) return true;
    if (use == Use::ReadOnJump) return edge != EdgeKind::Next;
    if (use == Use::ReadOnNext) return edge != EdgeKind::Jump;
    return use == Use::ReadOnThrow && edge == EdgeKind::Exception;
}

// Whether the op consumes the temporary on any edge, and so frees it itself if it throws.
inline bool may_consume(const Op& op, uint32_t temporary) {
    bool consumes = false;
    for_each_operand(op, OperandKind::Temporary, [&](Access access) {
        consumes = consumes || (access.index == temporary && consumes_on(access.use, EdgeKind::Exception));
    });
    return consumes;
}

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

    std::span<const Owned> view(const State& state) const {
        return {pool_.begin() + state.start, state.size};
    }
    void enter_regions(const Bytecode& code, const ControlFlowGraph& graph, uint32_t block);
    void leave_block(const Bytecode& code, const ControlFlowGraph& graph, uint32_t block);
    void arrive(uint32_t block, const OwnedSet& owned);

    SmallVector<Owned> pool_;
    SmallVector<State> blocks_;
    SmallVector<State, 4> handlers_;
    Indexes pending_;
    OwnedSet in_block_;
    OwnedSet on_edge_;
};

} // namespace calf

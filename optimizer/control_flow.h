#pragma once

#include <cstdint>
#include <span>

#include "optimizer/operands.h"

namespace calf {

enum class EdgeKind : uint8_t {
    Next,
    Jump,
    Exception, // Leaves from any op of the block, not only from its last.
};

struct Edge {
    uint32_t block;
    EdgeKind kind;
};

// The ops [start, end), which all lie in the region of one handler.
struct Block {
    uint32_t start = 0;
    uint32_t end = 0;
    uint32_t handler = kNoHandler;
    uint32_t first_edge = 0;
    uint32_t edge_count = 0;
};

// For each op, whether a basic block starts there.
Flags find_block_starts(const Bytecode& code);

// The basic blocks of a body, in the order of their ops. The entry block is empty, so nothing jumps to it.
class ControlFlowGraph {
public:
    static constexpr uint32_t kEntry = 0;

    explicit ControlFlowGraph(const Bytecode& code);

    uint32_t size() const { return blocks_.size(); }
    const Block& operator[](uint32_t block) const { return blocks_[block]; }
    // The block that starts at that op, or kNoIndex.
    uint32_t block_at(uint32_t op) const { return block_at_[op]; }
    std::span<const Edge> successors(uint32_t block) const {
        return {edges_.begin() + blocks_[block].first_edge, blocks_[block].edge_count};
    }

private:
    void make_blocks(const Bytecode& code);
    void add_edges(const Bytecode& code, const Block& block);

    SmallVector<Block> blocks_;
    SmallVector<Edge, 64> edges_;
    Indexes block_at_;
};

} // namespace calf

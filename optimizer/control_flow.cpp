#include "optimizer/control_flow.h"

namespace calf {

Flags find_block_starts(const Bytecode& code) {
    const std::span<const Op> ops = code.ops;
    Flags starts(ops.size() + 1);
    starts[0] = true;
    for (size_t index = 0; index < ops.size(); ++index) {
        const OpcodeInfo& opcode = info(ops[index].opcode);
        if (opcode.flow == Flow::Next) continue;
        starts[index + 1] = true;
        for_each_jump_target(code, ops[index], [&starts](uint32_t target) { starts[target] = true; });
    }
    if (code.handlers.empty()) return starts;

    for (const Handler& handler : code.handlers) {
        starts[handler.target] = true;
    }
    for (size_t index = 1; index < ops.size(); ++index) {
        if (region_of(ops[index]) != region_of(ops[index - 1])) starts[index] = true;
    }
    return starts;
}

ControlFlowGraph::ControlFlowGraph(const Bytecode& code) : block_at_(code.ops.size() + 1, kNoIndex) {
    make_blocks(code);
    edges_.reserve(size_t{2} * size());
    for (Block& block : blocks_) {
        block.first_edge = edges_.size();
        add_edges(code, block);
        block.edge_count = edges_.size() - block.first_edge;
    }
}

void ControlFlowGraph::make_blocks(const Bytecode& code) {
    const Flags starts = find_block_starts(code);
    const auto op_count = static_cast<uint32_t>(code.ops.size());
    blocks_.push_back({});
    for (uint32_t index = 0; index < op_count; ++index) {
        if (!starts[index]) continue;
        blocks_.back().end = index;
        block_at_[index] = size();
        blocks_.push_back({.start = index, .handler = region_of(code.ops[index])});
    }
    blocks_.back().end = op_count;
}

void ControlFlowGraph::add_edges(const Bytecode& code, const Block& block) {
    const auto add = [this](uint32_t op, EdgeKind kind) { edges_.push_back({block_at_[op], kind}); };
    if (block.start == block.end) {
        add(block.end, EdgeKind::Next);
        return;
    }
    const Op& last = code.ops[block.end - 1];
    const OpcodeInfo& opcode = info(last.opcode);
    if (opcode.can_continue()) add(block.end, EdgeKind::Next);
    for_each_jump_target(code, last, [&](uint32_t target) { add(target, EdgeKind::Jump); });
    if (block.handler != kNoHandler) add(code.handlers[block.handler].target, EdgeKind::Exception);
}

} // namespace calf

#include "optimizer/control_flow.h"

#include <algorithm>

#include "optimizer/operands.h"

namespace calf {

ControlFlowGraph::ControlFlowGraph(const Bytecode& code) : block_at_(code.ops.size() + 1, kNoIndex) {
    mark_block_starts(code);
    make_blocks(code);
    edges_.reserve(blocks_.size() * 2);
    for (Block& block : blocks_) {
        block.first_edge = static_cast<uint32_t>(edges_.size());
        add_edges(code, block);
        block.edge_count = static_cast<uint32_t>(edges_.size()) - block.first_edge;
    }
}

void ControlFlowGraph::mark_block_starts(const Bytecode& code) {
    const auto mark = [this](uint32_t op) { block_at_[op] = 0; };
    mark(0);
    for (const Handler& handler : code.handlers) {
        mark(handler.target);
    }
    uint32_t region = kNoHandler;
    for (uint32_t index = 0; index < code.ops.size(); ++index) {
        const Op& op = code.ops[index];
        if (region_of(op) != region) {
            region = region_of(op);
            mark(index);
        }
        const OpcodeInfo& opcode = info(op.opcode);
        if (opcode.flow == Flow::Next) continue;
        mark(index + 1);
        if (opcode.has_target()) mark(op.target);
        if (!opcode.has_jump_table()) continue;
        for (const uint32_t target : code.jump_tables[op.extended].targets) {
            mark(target);
        }
    }
}

void ControlFlowGraph::make_blocks(const Bytecode& code) {
    blocks_.reserve(1 + block_at_.size() - std::count(block_at_.begin(), block_at_.end(), kNoIndex));
    blocks_.emplace_back();
    for (uint32_t index = 0; index < code.ops.size(); ++index) {
        if (block_at_[index] != kNoIndex) {
            block_at_[index] = size();
            blocks_.push_back({.start = index, .handler = region_of(code.ops[index])});
        }
        blocks_.back().end = index + 1;
    }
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
    if (opcode.has_target()) add(last.target, EdgeKind::Jump);
    if (opcode.has_jump_table()) {
        for (const uint32_t target : code.jump_tables[last.extended].targets) {
            add(target, EdgeKind::Jump);
        }
    }
    if (block.handler != kNoHandler) add(code.handlers[block.handler].target, EdgeKind::Exception);
}

} // namespace calf

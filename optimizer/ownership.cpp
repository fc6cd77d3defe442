#include "optimizer/ownership.h"

#include <algorithm>

#include "optimizer/operands.h"

namespace calf {
namespace {

bool consumes_on(Use use, EdgeKind edge) {
    switch (use) {
    case Use::ReadOnJump:
        return edge != EdgeKind::Next;
    case Use::ReadOnNext:
        return edge != EdgeKind::Jump;
    case Use::ReadOnThrow:
        return edge == EdgeKind::Exception;
    default:
        return always_consumes(use);
    }
}

bool defines_on(Defines defines, EdgeKind edge) {
    if (defines == Defines::OnJump) return edge == EdgeKind::Jump;
    if (defines == Defines::OnNext) return edge == EdgeKind::Next;
    return defines == Defines::Always;
}

bool is_before(const Owned& owned, uint32_t temporary) {
    return owned.temporary < temporary;
}

} // namespace

std::vector<Owned>::iterator OwnedSet::position_of(uint32_t temporary) {
    return std::lower_bound(owned_.begin(), owned_.end(), temporary, is_before);
}

bool OwnedSet::contains(uint32_t temporary) const {
    const auto position = std::lower_bound(owned_.begin(), owned_.end(), temporary, is_before);
    return position != owned_.end() && position->temporary == temporary;
}

void OwnedSet::add(uint32_t temporary) {
    owned_.insert(position_of(temporary), Owned{temporary});
}

void OwnedSet::step(const Op& op, EdgeKind edge) {
    for (const auto& [operand, use] : operands_of(op)) {
        if (!operand.is_temporary() || use == Use::Define) continue;
        const auto position = position_of(operand.index);
        if (position == owned_.end() || position->temporary != operand.index) continue;
        if (consumes_on(use, edge)) {
            owned_.erase(position);
        } else if (sends_by_position(op)) {
            position->sent = op.extended + 1;
        }
    }
    if (!defines_on(info(op.opcode).result, edge)) return;
    for (const Operand& result : results_of(op)) {
        if (result.is_temporary()) add(result.index);
    }
}

bool may_consume(const Op& op, uint32_t temporary) {
    for (const auto& [operand, use] : operands_of(op)) {
        if (!operand.is_temporary() || operand.index != temporary) continue;
        if (consumes_on(use, EdgeKind::Exception)) return true;
    }
    return false;
}

Ownership::Ownership(const Bytecode& code, const ControlFlowGraph& graph)
    : blocks_(graph.size()), handlers_(code.handlers.size()) {
    blocks_[ControlFlowGraph::kEntry].is_known = true;
    arrive(graph.block_at(0), OwnedSet());
    while (!pending_.empty()) {
        const uint32_t block = pending_.back();
        pending_.pop_back();
        enter_regions(code, graph, block);
        leave_block(code, graph, block);
    }
}

// A region is entered at its TRY, or by a goto, which may enter the regions around it too.
void Ownership::enter_regions(const Bytecode& code, const ControlFlowGraph& graph, uint32_t block) {
    uint32_t index = graph[block].handler;
    while (index != kNoHandler && !handlers_[index].is_known) {
        const Handler& handler = code.handlers[index];
        handlers_[index] = blocks_[block];
        on_edge_.assign(at_block(block));
        on_edge_.add(handler.temporary);
        arrive(graph.block_at(handler.target), on_edge_);
        index = handler.parent;
    }
}

void Ownership::leave_block(const Bytecode& code, const ControlFlowGraph& graph, uint32_t block) {
    const auto is_new = [this](const Edge& edge) {
        return edge.kind != EdgeKind::Exception && !is_reached(edge.block);
    };
    const std::span<const Edge> edges = graph.successors(block);
    if (std::none_of(edges.begin(), edges.end(), is_new)) return;

    const uint32_t last = graph[block].end - 1;
    in_block_.assign(at_block(block));
    for (uint32_t index = graph[block].start; index < last; ++index) {
        in_block_.step(code.ops[index], EdgeKind::Next);
    }
    for (const Edge& edge : edges) {
        if (!is_new(edge)) continue;
        on_edge_.assign(in_block_.view());
        on_edge_.step(code.ops[last], edge.kind);
        arrive(edge.block, on_edge_);
    }
}

void Ownership::arrive(uint32_t block, const OwnedSet& owned) {
    if (is_reached(block)) return;
    const std::span<const Owned> items = owned.view();
    blocks_[block] = {static_cast<uint32_t>(pool_.size()), static_cast<uint32_t>(items.size()), true};
    pool_.insert(pool_.end(), items.begin(), items.end());
    pending_.push_back(block);
}

} // namespace calf

#include "optimizer/ownership.h"

#include <algorithm>

#include "optimizer/operands.h"

namespace calf {
namespace {

bool defines_on(Defines defines, EdgeKind edge) {
    if (defines == Defines::OnJump) return edge == EdgeKind::Jump;
    if (defines == Defines::OnNext) return edge == EdgeKind::Next;
    return defines == Defines::Always;
}

} // namespace

bool OwnedSet::contains(uint32_t temporary) const {
    return std::any_of(owned_.begin(), owned_.end(), [&](Owned item) { return item.temporary == temporary; });
}

void OwnedSet::step(const Op& op, EdgeKind edge) {
    for_each_operand(op, OperandKind::Temporary, [&](Access access) {
        // An operand is nearly always among the youngest.
        for (Owned* item = owned_.end(); item != owned_.begin();) {
            if ((--item)->temporary != access.index) continue;
            if (consumes_on(access.use, edge)) return owned_.erase(item);
            if (fills_argument_slot(op)) item->sent = op.extended + 1;
            return;
        }
    });
    if (!defines_on(info(op.opcode).result, edge)) return;
    if (op.result.is_temporary()) add(op.result.index);
    if (has_second_result(op)) add(op.op2.index);
}

Ownership::Ownership(const Bytecode& code, const ControlFlowGraph& graph)
    : blocks_(graph.size()), handlers_(code.handlers.size()) {
    blocks_[ControlFlowGraph::kEntry].is_known = true;
    arrive(graph.block_at(0), OwnedSet());
    while (!pending_.empty()) {
        const uint32_t block = pending_.pop_back();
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
    blocks_[block] = {pool_.size(), static_cast<uint32_t>(items.size()), true};
    for (const Owned item : items) {
        pool_.push_back(item);
    }
    pending_.push_back(block);
}

} // namespace calf

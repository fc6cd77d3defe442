#include "optimizer/dominators.h"

#include <algorithm>

namespace calf {
namespace {

// The Semi-NCA algorithm. The simpler iterative one is quadratic on a long `elseif` chain or `try` block.
// Nodes are blocks, numbered in depth-first preorder.
class SemiNca {
public:
    SemiNca(const ControlFlowGraph& graph, const IndexLists& predecessors) : number_(graph.size(), kNoIndex) {
        number_depth_first(graph);
        find_semidominators(predecessors);
    }

    size_t reached_count() const { return nodes_.size(); }

    void find_immediate_dominators(Indexes& by_block) {
        by_block.resize(number_.size(), kNoIndex);
        for (size_t number = 1; number < nodes_.size(); ++number) {
            Node& node = nodes_[number];
            while (node.dominator > node.semi) {
                node.dominator = nodes_[node.dominator].dominator;
            }
            by_block[node.block] = nodes_[node.dominator].block;
        }
    }

private:
    struct Node {
        uint32_t block;
        uint32_t dominator; // Starts as the parent in the depth-first tree.
        uint32_t ancestor;  // Starts so too, and moves up as paths are compressed.
        uint32_t semi;
        uint32_t lowest_semi; // On the path from here to below `ancestor`.
    };

    void number_depth_first(const ControlFlowGraph& graph) {
        nodes_.reserve(graph.size());
        struct Arrival {
            uint32_t block;
            uint32_t parent;
        };
        SmallVector<Arrival> pending = {{ControlFlowGraph::kEntry, 0}};
        while (!pending.empty()) {
            const auto [block, parent] = pending.pop_back();
            if (number_[block] != kNoIndex) continue;
            const uint32_t number = nodes_.size();
            number_[block] = number;
            nodes_.push_back({block, parent, parent, number, number});
            for (const Edge& edge : graph.successors(block)) {
                if (number_[edge.block] == kNoIndex) pending.push_back({edge.block, number});
            }
        }
    }

    void find_semidominators(const IndexLists& predecessors) {
        for (uint32_t number = nodes_.size() - 1; number > 0; --number) {
            Node& node = nodes_[number];
            for (const uint32_t predecessor : predecessors[node.block]) {
                if (number_[predecessor] == kNoIndex) continue;
                node.semi = std::min(node.semi, lowest_semi_above(number_[predecessor], number));
            }
            node.lowest_semi = node.semi;
        }
    }

    // Among `start` and its ancestors that are numbered after `current`.
    uint32_t lowest_semi_above(uint32_t start, uint32_t current) {
        if (start <= current) return start;
        for (uint32_t at = start; nodes_[at].ancestor > current; at = nodes_[at].ancestor) {
            path_.push_back(at);
        }
        for (; !path_.empty(); path_.pop_back()) {
            Node& node = nodes_[path_.back()];
            const Node& ancestor = nodes_[node.ancestor];
            node.lowest_semi = std::min(node.lowest_semi, ancestor.lowest_semi);
            node.ancestor = ancestor.ancestor;
        }
        return nodes_[start].lowest_semi;
    }

    Indexes number_;
    SmallVector<Node> nodes_;
    Indexes path_;
};

} // namespace

Dominators::Dominators(const ControlFlowGraph& graph) : predecessors_(graph.size()) {
    for (uint32_t block = 0; block < graph.size(); ++block) {
        for (const Edge& edge : graph.successors(block)) {
            predecessors_.add(edge.block, block);
        }
    }
    SemiNca algorithm(graph, predecessors_);
    reached_count_ = algorithm.reached_count();
    algorithm.find_immediate_dominators(parent_);
}

bool Dominators::has_one_predecessor(uint32_t block) const {
    IndexLists::List others = predecessors_[block];
    if (others.is_empty()) return false;
    ++others;
    return others.is_empty();
}

std::optional<IndexLists> Dominators::frontiers(size_t limit) const {
    IndexLists frontiers(parent_.size());
    for (uint32_t join = 0; join < parent_.size(); ++join) {
        for (uint32_t block : predecessors_[join]) {
            while (block != parent_[join] && frontiers.add(block, join)) {
                block = parent_[block];
            }
        }
        if (frontiers.total_size() > limit) return std::nullopt;
    }
    return frontiers;
}

} // namespace calf

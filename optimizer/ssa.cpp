#include "optimizer/ssa.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "optimizer/control_flow.h"
#include "optimizer/dominators.h"

namespace calf {
namespace {

// Placing phis may take this much work before the form is given up.
constexpr size_t kBaseBudget = 20'000;
constexpr size_t kBudgetPerOp = 32;

bool redefines(Use use) {
    return use == Use::Send || use == Use::Modify || use == Use::Coerce || use == Use::Overwrite ||
           use == Use::Bind;
}

bool is_straight_line(const Bytecode& code) {
    return code.handlers.empty() &&
           std::all_of(code.ops.begin(), code.ops.end() - 1,
                       [](const Op& op) { return info(op.opcode).flow == Flow::Next; }) &&
           info(code.ops.back().opcode).flow == Flow::Stop;
}

Indexes definitions_on_entry(const Bytecode& code) {
    Indexes definitions(code.variables.size());
    std::iota(definitions.begin(), definitions.end(), 0);
    return definitions;
}

// A branch overwrites on one edge only, so the old value goes on along the other.
bool needs_old_value(const Op& op, Use use) {
    return use != Use::Overwrite || info(op.opcode).flow != Flow::Next;
}

// Whether the op branches on a test of a variable's type that stands right before it.
bool branches_on_type(const Op& test, const Op& branch) {
    return (branch.opcode == Opcode::JMPZ || branch.opcode == Opcode::JMPNZ) && branch.op1 == test.result &&
           (test.opcode == Opcode::INSTANCEOF || test.opcode == Opcode::TYPE_CHECK) && test.op1.is_variable();
}

} // namespace

template <typename Define>
void Ssa::link(const Op& op, uint32_t index, const Indexes& current, Define define) {
    OpLinks& links = ops_[index];
    bool redefines_any = false;
    for_each_operand(op, OperandKind::Variable, [&](Access access) {
        links.used[access.position] = current[access.index];
        redefines_any = redefines_any || redefines(access.use);
    });
    if (!redefines_any) return;
    for_each_operand(op, OperandKind::Variable, [&](Access access) {
        if (!redefines(access.use)) return;
        links.defined[access.position] = definition_count_++;
        define(access.index, links.defined[access.position]);
    });
}

// Half of all functions have no branch, and so need no graph.
void Ssa::link_straight_line(const Bytecode& code) {
    Indexes current = definitions_on_entry(code);
    definition_count_ = current.size();
    uint32_t index = 0;
    for (const Op& op : code.ops) {
        link(op, index++, current,
             [&](uint32_t variable, uint32_t definition) { current[variable] = definition; });
    }
    sources_.add_keys(definition_count_);
}

class Ssa::Builder {
public:
    Builder(const Bytecode& code, Ssa& ssa)
        : code_(code),
          ssa_(ssa),
          graph_(code),
          dominators_(graph_),
          budget_(kBaseBudget + kBudgetPerOp * code.ops.size()),
          variable_count_(static_cast<uint32_t>(code.variables.size())),
          phis_(graph_.size()),
          narrowings_(graph_.size()),
          current_(definitions_on_entry(code)) {}

    bool build() {
        if (!dominators_.reaches_every_block() || !place_phis()) return false;
        ssa_.definition_count_ = variable_count_ + phi_variables_.size();
        ssa_.sources_.add_keys(ssa_.definition_count_ + redefinition_count_);
        rename();
        return true;
    }

private:
    // A block's phis: a run of phi_variables_, in ascending order.
    struct Phis {
        uint32_t start = 0;
        uint32_t end = 0;
        uint32_t changes_seen = kNoIndex; // The size of changes_ when an edge last led here.
    };

    struct Shadowed {
        uint32_t variable;
        uint32_t definition;
    };

    uint32_t handler_block(uint32_t block) const {
        const uint32_t handler = graph_[block].handler;
        return handler == kNoHandler ? kNoIndex : graph_.block_at(code_.handlers[handler].target);
    }

    void place_narrowings(uint32_t block, IndexLists& defining_blocks) {
        if (graph_[block].end - graph_[block].start < 2) return;
        const uint32_t test = graph_[block].end - 2;
        const Op& branch = code_.ops[test + 1];
        if (!branches_on_type(code_.ops[test], branch) || branch.target == test + 2) return;
        for (const Edge& edge : graph_.successors(block)) {
            if (edge.kind == EdgeKind::Exception || !dominators_.has_one_predecessor(edge.block)) continue;
            narrowings_[edge.block] = {test,
                                       (edge.kind == EdgeKind::Jump) == (branch.opcode == Opcode::JMPNZ)};
            defining_blocks.add(code_.ops[test].op1.index, edge.block);
            ++redefinition_count_;
        }
    }

    IndexLists find_defining_blocks() {
        IndexLists blocks(variable_count_);
        for (uint32_t block = 0; block < graph_.size(); ++block) {
            place_narrowings(block, blocks);
            for (uint32_t op = graph_[block].start; op < graph_[block].end; ++op) {
                for_each_operand(code_.ops[op], OperandKind::Variable, [&](Access access) {
                    if (!redefines(access.use)) return;
                    blocks.add(access.index, block);
                    ++redefinition_count_;
                });
            }
        }
        return blocks;
    }

    bool place_phis() {
        std::optional<IndexLists> frontiers = dominators_.frontiers(budget_);
        if (!frontiers) return false;
        // An exception leaves from the middle of a block, so a block never quite dominates its handler.
        for (uint32_t block = 0; block < graph_.size() && !code_.handlers.empty(); ++block) {
            if (handler_block(block) != kNoIndex) frontiers->add(block, handler_block(block));
        }

        const IndexLists defining_blocks = find_defining_blocks();
        IndexLists variables_by_join(graph_.size());
        Indexes pending;
        size_t work = 0;
        for (uint32_t variable = variable_count_; variable-- > 0;) {
            for (const uint32_t block : defining_blocks[variable]) {
                pending.push_back(block);
            }
            while (!pending.empty()) {
                const uint32_t block = pending.pop_back();
                for (const uint32_t join : (*frontiers)[block]) {
                    if (++work > budget_) return false;
                    if (variables_by_join.add(join, variable)) pending.push_back(join);
                }
            }
        }
        number_phis(variables_by_join);
        return true;
    }

    void number_phis(const IndexLists& variables_by_join) {
        phi_variables_.reserve(variables_by_join.total_size());
        for (uint32_t block = 0; block < graph_.size(); ++block) {
            phis_[block].start = phi_variables_.size();
            for (const uint32_t variable : variables_by_join[block]) {
                phi_variables_.push_back(variable);
            }
            phis_[block].end = phi_variables_.size();
        }
    }

    // Walks the dominator tree, keeping each variable's current definition.
    void rename() {
        IndexLists children(graph_.size());
        for (uint32_t block = graph_.size() - 1; block > ControlFlowGraph::kEntry; --block) {
            children.add(dominators_.parent(block), block);
        }
        const size_t definitions = phi_variables_.size() + redefinition_count_;
        shadowed_.reserve(definitions);
        changes_.reserve(2 * definitions);

        struct Visit {
            IndexLists::List children_left;
            size_t shadowed_before;
        };
        SmallVector<Visit> path = {{children[ControlFlowGraph::kEntry], 0}};
        rename_block(ControlFlowGraph::kEntry);
        while (!path.empty()) {
            Visit& visit = path.back();
            if (visit.children_left.is_empty()) {
                restore(visit.shadowed_before);
                path.pop_back();
                continue;
            }
            const uint32_t block = *visit.children_left;
            ++visit.children_left;
            path.push_back({children[block], shadowed_.size()});
            rename_block(block);
        }
    }

    void rename_block(uint32_t block) {
        for (uint32_t phi = phis_[block].start; phi < phis_[block].end; ++phi) {
            define(phi_variables_[phi], variable_count_ + phi);
        }
        if (narrowings_[block].test != kNoIndex) narrow(narrowings_[block]);
        const uint32_t handler = handler_block(block);
        for (uint32_t op = graph_[block].start; op < graph_[block].end; ++op) {
            if (handler != kNoIndex) flow_into(handler);
            ssa_.link(code_.ops[op], op, current_,
                      [this](uint32_t variable, uint32_t definition) { define(variable, definition); });
        }
        for (const Edge& edge : graph_.successors(block)) {
            flow_into(edge.block);
        }
    }

    void narrow(Narrowing narrowing) {
        const uint32_t variable = code_.ops[narrowing.test].op1.index;
        const uint32_t definition = ssa_.definition_count_++;
        ssa_.narrowings_.resize(variable_count_ + phi_variables_.size() + redefinition_count_);
        ssa_.narrowings_[definition] = narrowing;
        ssa_.sources_.add(definition, current_[variable]);
        define(variable, definition);
    }

    void define(uint32_t variable, uint32_t definition) {
        shadowed_.push_back({variable, std::exchange(current_[variable], definition)});
        changes_.push_back(variable);
    }

    void restore(size_t shadowed_count) {
        for (; shadowed_.size() > shadowed_count; shadowed_.pop_back()) {
            current_[shadowed_.back().variable] = shadowed_.back().definition;
            changes_.push_back(shadowed_.back().variable);
        }
    }

    // Makes the current definitions sources of the block's phis. Where many edges meet many phis, it is
    // enough to look at the variables that changed since the last edge.
    void flow_into(uint32_t block) {
        Phis& phis = phis_[block];
        if (phis.start == phis.end) return;
        const uint32_t seen = std::exchange(phis.changes_seen, changes_.size());
        if (seen == kNoIndex || changes_.size() - seen >= phis.end - phis.start) {
            for (uint32_t phi = phis.start; phi < phis.end; ++phi) {
                add_current_source(phi);
            }
            return;
        }
        const uint32_t* first = phi_variables_.begin() + phis.start;
        const uint32_t* last = phi_variables_.begin() + phis.end;
        for (size_t change = seen; change < changes_.size(); ++change) {
            const uint32_t* phi = std::lower_bound(first, last, changes_[change]);
            if (phi == last || *phi != changes_[change]) continue;
            add_current_source(static_cast<uint32_t>(phi - phi_variables_.begin()));
        }
    }

    void add_current_source(uint32_t phi) {
        ssa_.sources_.add(variable_count_ + phi, current_[phi_variables_[phi]]);
    }

    const Bytecode& code_;
    Ssa& ssa_;
    const ControlFlowGraph graph_;
    const Dominators dominators_;
    const size_t budget_;
    const uint32_t variable_count_;
    uint32_t redefinition_count_ = 0;
    SmallVector<Phis> phis_;
    SmallVector<Narrowing> narrowings_; // For each block, at its start.
    Indexes phi_variables_;
    Indexes current_;
    SmallVector<Shadowed, 64> shadowed_;
    Indexes changes_; // Each variable whose entry in current_ changed, in order.
};

std::optional<Ssa> Ssa::build(const Bytecode& code) {
    std::optional<Ssa> ssa = Ssa();
    ssa->ops_.resize(code.ops.size());
    if (is_straight_line(code)) {
        ssa->link_straight_line(code);
    } else if (!Builder(code, *ssa).build()) {
        ssa.reset();
    }
    return ssa;
}

Flags Ssa::find_read_definitions(const Bytecode& code) const {
    Flags is_read(definition_count());
    Indexes pending;
    const auto note_read = [&](uint32_t definition) {
        if (!std::exchange(is_read[definition], true) && !sources(definition).is_empty())
            pending.push_back(definition);
    };
    const std::span<const Op> ops = code.ops;
    for (uint32_t index = 0; index < ops.size(); ++index) {
        for_each_operand(ops[index], OperandKind::Variable, [&](Access access) {
            if (needs_old_value(ops[index], access.use)) note_read(used_by(index, access.position));
        });
    }
    while (!pending.empty()) {
        for (const uint32_t source : sources(pending.pop_back())) {
            note_read(source);
        }
    }
    return is_read;
}

// Each definition becomes a phi with one source, so its users need not be found.
void Ssa::remove_op(Bytecode& code, uint32_t op) {
    const OpLinks links = std::exchange(ops_[op], OpLinks{});
    for (size_t at = 0; at < links.defined.size(); ++at) {
        if (links.defined[at] != kNoIndex) sources_.add(links.defined[at], links.used[at]);
    }
    replace_op(code.ops[op], Opcode::NOP);
}

} // namespace calf

#include "optimizer/ssa.h"

#include <algorithm>
#include <utility>

#include "optimizer/control_flow.h"
#include "optimizer/dominators.h"

namespace calf {
namespace {

// Placing phis may take this much work before the form is given up.
constexpr size_t kBaseBudget = 20'000;
constexpr size_t kBudgetPerOp = 32;

bool redefines_variable(const OperandUse& operand) {
    const Use use = operand.use;
    return operand.operand.is_variable() && (use == Use::Send || use == Use::Modify || use == Use::Coerce ||
                                             use == Use::Overwrite || use == Use::Bind);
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

class Ssa::Builder {
public:
    explicit Builder(const Bytecode& code)
        : code_(code),
          graph_(code),
          dominators_(graph_),
          budget_(kBaseBudget + kBudgetPerOp * code.ops.size()),
          variable_count_(static_cast<uint32_t>(code.variables.size())),
          phis_(graph_.size()),
          narrowings_(graph_.size()) {}

    std::optional<Ssa> build() {
        if (!dominators_.reaches_every_block() || !place_phis()) return std::nullopt;
        ssa_.definition_count_ = variable_count_ + static_cast<uint32_t>(phi_variables_.size());
        ssa_.sources_ = IndexLists(ssa_.definition_count_ + redefinition_count_);
        ssa_.narrowings_.resize(ssa_.definition_count_ + redefinition_count_);
        ssa_.ops_.resize(code_.ops.size());
        rename();
        return std::move(ssa_);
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
                for (const OperandUse& operand : operands_of(code_.ops[op])) {
                    if (!redefines_variable(operand)) continue;
                    blocks.add(operand.operand.index, block);
                    ++redefinition_count_;
                }
            }
        }
        return blocks;
    }

    bool place_phis() {
        std::optional<IndexLists> frontiers = dominators_.frontiers(budget_);
        if (!frontiers) return false;
        // An exception leaves from the middle of a block, so a block never quite dominates its handler.
        for (uint32_t block = 0; block < graph_.size(); ++block) {
            if (handler_block(block) != kNoIndex) frontiers->add(block, handler_block(block));
        }

        const IndexLists defining_blocks = find_defining_blocks();
        IndexLists variables_by_join(graph_.size());
        std::vector<uint32_t> pending;
        size_t work = 0;
        for (uint32_t variable = variable_count_; variable-- > 0;) {
            for (const uint32_t block : defining_blocks[variable]) {
                pending.push_back(block);
            }
            while (!pending.empty()) {
                const uint32_t block = pending.back();
                pending.pop_back();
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
            phis_[block].start = static_cast<uint32_t>(phi_variables_.size());
            for (const uint32_t variable : variables_by_join[block]) {
                phi_variables_.push_back(variable);
            }
            phis_[block].end = static_cast<uint32_t>(phi_variables_.size());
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
        current_.resize(variable_count_);
        for (uint32_t variable = 0; variable < variable_count_; ++variable) {
            current_[variable] = variable;
        }

        struct Visit {
            IndexLists::List children_left;
            size_t shadowed_before;
        };
        std::vector<Visit> path = {{children[ControlFlowGraph::kEntry], 0}};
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
            rename_op(op);
        }
        for (const Edge& edge : graph_.successors(block)) {
            flow_into(edge.block);
        }
    }

    void narrow(Narrowing narrowing) {
        const uint32_t variable = code_.ops[narrowing.test].op1.index;
        const uint32_t definition = ssa_.definition_count_++;
        ssa_.narrowings_[definition] = narrowing;
        ssa_.sources_.add(definition, current_[variable]);
        define(variable, definition);
    }

    void rename_op(uint32_t op) {
        const std::array<OperandUse, 3> operands = operands_of(code_.ops[op]);
        OpLinks& links = ssa_.ops_[op];
        for (size_t at = 0; at < operands.size(); ++at) {
            if (operands[at].operand.is_variable()) links.used[at] = current_[operands[at].operand.index];
        }
        for (size_t at = 0; at < operands.size(); ++at) {
            if (!redefines_variable(operands[at])) continue;
            links.defined[at] = ssa_.definition_count_++;
            define(operands[at].operand.index, links.defined[at]);
        }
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
        const uint32_t seen = std::exchange(phis.changes_seen, static_cast<uint32_t>(changes_.size()));
        if (seen == kNoIndex || changes_.size() - seen >= phis.end - phis.start) {
            for (uint32_t phi = phis.start; phi < phis.end; ++phi) {
                add_current_source(phi);
            }
            return;
        }
        const auto first = phi_variables_.begin() + phis.start;
        const auto last = phi_variables_.begin() + phis.end;
        for (size_t change = seen; change < changes_.size(); ++change) {
            const auto phi = std::lower_bound(first, last, changes_[change]);
            if (phi == last || *phi != changes_[change]) continue;
            add_current_source(static_cast<uint32_t>(phi - phi_variables_.begin()));
        }
    }

    void add_current_source(uint32_t phi) {
        ssa_.sources_.add(variable_count_ + phi, current_[phi_variables_[phi]]);
    }

    const Bytecode& code_;
    const ControlFlowGraph graph_;
    const Dominators dominators_;
    const size_t budget_;
    const uint32_t variable_count_;
    uint32_t redefinition_count_ = 0;
    std::vector<Phis> phis_;
    std::vector<Narrowing> narrowings_; // For each block, at its start.
    std::vector<uint32_t> phi_variables_;
    std::vector<uint32_t> current_;
    std::vector<Shadowed> shadowed_;
    std::vector<uint32_t> changes_; // Each variable whose entry in current_ changed, in order.
    Ssa ssa_;
};

std::optional<Ssa> Ssa::build(const Bytecode& code) {
    return Builder(code).build();
}

std::vector<uint8_t> Ssa::find_read_definitions(const Bytecode& code) const {
    std::vector<uint8_t> is_read(definition_count(), 0);
    std::vector<uint32_t> pending;
    const auto note_read = [&](uint32_t definition) {
        if (std::exchange(is_read[definition], 1) == 0) pending.push_back(definition);
    };
    for (uint32_t index = 0; index < code.ops.size(); ++index) {
        const Op& op = code.ops[index];
        const std::array<OperandUse, 3> operands = operands_of(op);
        for (size_t at = 0; at < operands.size(); ++at) {
            const auto& [operand, use] = operands[at];
            if (operand.is_variable() && needs_old_value(op, use)) note_read(used_by(index, at));
        }
    }
    while (!pending.empty()) {
        const uint32_t definition = pending.back();
        pending.pop_back();
        for (const uint32_t source : sources(definition)) {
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

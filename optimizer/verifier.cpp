#include "optimizer/verifier.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "optimizer/dump.h"
#include "optimizer/operands.h"
#include "optimizer/ownership.h"

namespace calf {
namespace {

#ifdef NDEBUG
constexpr bool kVerifiesPasses = false;
#else
constexpr bool kVerifiesPasses = true;
#endif

class Verifier {
public:
    explicit Verifier(const Bytecode& code) : code_(code) {}

    std::optional<std::string> run() {
        check_structure();
        if (!violation_) check_ownership();
        return violation_;
    }

private:
    void require(bool holds, const char* complaint) {
        if (!holds && !violation_) violation_ = fmt::format("op {:04}: {}", at_, complaint);
    }

    bool is_in_range(Operand operand) const {
        if (operand.is_const()) return operand.index < code_.constants.size();
        if (operand.is_temporary()) return operand.index < code_.temporaries.size();
        if (operand.is_variable()) return operand.index < code_.variables.size();
        return true;
    }
    bool is_handler_or_none(uint32_t handler) const {
        return handler == kNoHandler || handler < code_.handlers.size();
    }

    void check_structure() {
        const bool is_closed = !code_.ops.empty() && !info(code_.ops.back().opcode).can_continue();
        require(is_closed, "control runs past the last op");
        for (const Handler& handler : code_.handlers) {
            require(handler.target < code_.ops.size() && handler.temporary < code_.temporaries.size() &&
                        is_handler_or_none(handler.parent),
                    "a handler is malformed");
        }
        for (at_ = 0; at_ < code_.ops.size(); ++at_) {
            check_operands(code_.ops[at_]);
            check_targets(code_.ops[at_]);
        }
    }

    void check_operands(const Op& op) {
        const bool may_have_result = info(op.opcode).result != Defines::None;
        require(
            op.result.is_none() || (may_have_result && op.result.is_temporary() && is_in_range(op.result)),
            "its result is not one that the opcode gives");
        for (const auto& [operand, use] : operands_of(op)) {
            require(is_in_range(operand), "an operand is out of range");
            require(use != Use::None || operand.is_none(), "it has an operand that the opcode does not take");
        }
    }

    void check_targets(const Op& op) {
        const OpcodeInfo& opcode = info(op.opcode);
        require(is_handler_or_none(op.handler) && is_handler_or_none(region_of(op)),
                "its handler is unknown");
        if (opcode.has_target()) require(op.target < code_.ops.size(), "its target is out of range");
        if (!opcode.has_jump_table()) return;
        require(op.extended < code_.jump_tables.size(), "its jump table is unknown");
        if (violation_) return;
        for (const uint32_t target : code_.jump_tables[op.extended].targets) {
            require(target < code_.ops.size(), "its jump table leads out of range");
        }
    }

    void check_ownership() {
        const ControlFlowGraph graph(code_);
        const Ownership ownership(code_, graph);
        OwnedSet owned;
        for (uint32_t block = ControlFlowGraph::kEntry + 1; block < graph.size(); ++block) {
            at_ = graph[block].start;
            require(ownership.is_reached(block), "it is unreachable");
            owned.assign(ownership.at_block(block));
            for (;; ++at_) {
                check_temporaries(code_.ops[at_], owned);
                check_handler(code_.ops[at_], owned, graph, ownership);
                if (code_.slot_count != 0) check_slots(code_.ops[at_], owned);
                if (at_ + 1 == graph[block].end) break;
                owned.step(code_.ops[at_], EdgeKind::Next);
            }
            for (const Edge& edge : graph.successors(block)) {
                if (edge.kind == EdgeKind::Exception) continue;
                on_edge_.assign(owned.view());
                on_edge_.step(code_.ops[at_], edge.kind);
                require_agreement(on_edge_.view(), ownership.at_block(edge.block));
            }
        }
    }

    void require_agreement(std::span<const Owned> one, std::span<const Owned> other) {
        require(std::equal(one.begin(), one.end(), other.begin(), other.end()),
                "it leads to where another path owns other temporaries");
    }

    void check_temporaries(const Op& op, const OwnedSet& owned) {
        for (const auto& [operand, use] : operands_of(op)) {
            if (!operand.is_temporary() || use == Use::Define) continue;
            require(owned.contains(operand.index), "it uses a temporary that is not owned");
        }
        for (const Operand& result : results_of(op)) {
            if (!result.is_temporary()) continue;
            require(!owned.contains(result.index) || may_consume(op, result.index),
                    "it defines a temporary that is already owned");
        }
        if (!has_trait(op.opcode, trait::Returns)) return;
        for (const Owned& item : owned.view()) {
            require(may_consume(op, item.temporary), "a temporary is still owned at this return");
        }
    }

    void check_handler(const Op& op, const OwnedSet& owned, const ControlFlowGraph& graph,
                       const Ownership& ownership) {
        if (op.opcode == Opcode::TRY) {
            const Handler& handler = code_.handlers[op.extended];
            on_edge_.assign(owned.view());
            on_edge_.add(handler.temporary);
            require_agreement(on_edge_.view(), ownership.at_block(graph.block_at(handler.target)));
        }
        if (op.handler == kNoHandler || !info(op.opcode).can_throw()) return;
        for (const Owned& kept : ownership.kept_by(op.handler)) {
            require(owned.contains(kept.temporary) && !may_consume(op, kept.temporary),
                    "its handler keeps a temporary that is gone if it throws");
        }
    }

    // What outlives the op, and its results, all have slots of their own.
    void check_slots(const Op& op, const OwnedSet& owned) {
        slots_.clear();
        for (const Owned& item : owned.view()) {
            if (!may_consume(op, item.temporary)) slots_.push_back(code_.temporaries[item.temporary].slot);
        }
        for (const Operand& result : results_of(op)) {
            if (result.is_temporary()) slots_.push_back(code_.temporaries[result.index].slot);
        }
        if (slots_.empty()) return;
        std::sort(slots_.begin(), slots_.end());
        require(std::adjacent_find(slots_.begin(), slots_.end()) == slots_.end(),
                "two temporaries share a slot");
        require(slots_.front() >= code_.variables.size() && slots_.back() < code_.slot_count,
                "a temporary's slot is out of range");
    }

    const Bytecode& code_;
    uint32_t at_ = 0;
    std::optional<std::string> violation_;
    OwnedSet on_edge_;
    std::vector<uint32_t> slots_;
};

} // namespace

std::optional<std::string> find_violation(const Bytecode& code) {
    return Verifier(code).run();
}

void verify_after(std::string_view pass, const Bytecode& code) {
    if (!kVerifiesPasses) return;
    const std::optional<std::string> violation = find_violation(code);
    if (!violation) return;
    fmt::print(stderr, "Invalid bytecode after {}: {}\n{}", pass, *violation, dump(code));
    std::abort();
}

} // namespace calf

#include "optimizer/dead_code.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "optimizer/operands.h"

namespace calf {
namespace {

// Finds the ops and handlers that can run. A resume point needs both its FAST_CALL and its FAST_RET.
class Reachability {
public:
    explicit Reachability(const Bytecode& code)
        : code_(code), ops_(code.ops.size()), handlers_(code.handlers.size()) {
        pending_.push_back(0);
        while (!pending_.empty()) {
            follow(pending_.pop_back());
        }
    }

    bool has_op(uint32_t op) const { return ops_[op]; }
    bool has_handler(uint32_t handler) const { return handlers_[handler]; }
    // The jump table of the reachable FAST_RET on this state, or kNoIndex.
    uint32_t resume_table(Operand state) const { return subroutines_[state.index].table; }

private:
    struct Subroutine {
        uint32_t table = kNoIndex;
        // The `extended` of each FAST_CALL reached before the FAST_RET.
        std::vector<uint32_t> waiting_callers;
    };

    void follow(uint32_t index) {
        const std::span<const Op> ops = code_.ops;
        const bool has_handlers = !handlers_.empty();
        for (; !has_op(index); ++index) {
            ops_[index] = true;
            if (has_handlers) reach_handler(region_of(ops[index]));
            const OpcodeInfo& opcode = info(ops[index].opcode);
            if (opcode.flow == Flow::Next) continue;
            reach_targets(ops[index]);
            if (!opcode.can_continue()) return;
        }
    }

    void reach_handler(uint32_t handler) {
        for (; handler != kNoHandler && !has_handler(handler); handler = code_.handlers[handler].parent) {
            handlers_[handler] = true;
            pending_.push_back(code_.handlers[handler].target);
        }
    }

    void reach_targets(const Op& op) {
        const OpcodeInfo& opcode = info(op.opcode);
        if (opcode.has_target()) pending_.push_back(op.target);
        if (op.opcode == Opcode::FAST_CALL) {
            Subroutine& called = subroutine(op.result);
            called.waiting_callers.push_back(op.extended);
            resume_callers(called);
        } else if (opcode.flow == Flow::Resume) {
            Subroutine& ended = subroutine(op.op1);
            ended.table = op.extended;
            resume_callers(ended);
        } else if (opcode.has_jump_table()) {
            for (const uint32_t target : code_.jump_tables[op.extended].targets) {
                pending_.push_back(target);
            }
        }
    }

    Subroutine& subroutine(Operand state) {
        subroutines_.resize(code_.temporaries.size());
        return subroutines_[state.index];
    }

    void resume_callers(Subroutine& subroutine) {
        if (subroutine.table == kNoIndex) return;
        for (const uint32_t caller : subroutine.waiting_callers) {
            pending_.push_back(code_.jump_tables[subroutine.table].targets[caller]);
        }
        subroutine.waiting_callers.clear();
    }

    const Bytecode& code_;
    Flags ops_;
    Flags handlers_;
    Indexes pending_;
    std::vector<Subroutine> subroutines_; // By the temporary that holds their state.
};

void remove_dead_handlers(Bytecode& code, const Reachability& reachable) {
    std::vector<uint32_t> new_index(code.handlers.size(), kNoHandler);
    std::vector<Handler> handlers;
    for (uint32_t index = 0; index < code.handlers.size(); ++index) {
        if (!reachable.has_handler(index)) continue;
        new_index[index] = static_cast<uint32_t>(handlers.size());
        handlers.push_back(std::move(code.handlers[index]));
    }
    code.handlers = std::move(handlers);

    const auto renumber = [&](uint32_t& handler) {
        if (handler != kNoHandler) handler = new_index[handler];
    };
    for (Handler& handler : code.handlers) {
        renumber(handler.parent);
    }
    for (Op& op : code.ops) {
        renumber(op.handler);
        if (op.opcode == Opcode::TRY) renumber(op.extended);
    }
}

// Empties the tables of deleted ops, and leaves each FAST_RET only the resume points of the calls that
// remain.
void prune_jump_tables(Bytecode& code, const Reachability& reachable) {
    std::vector<JumpTable> tables(code.jump_tables.size());
    for (Op& op : code.ops) {
        const Flow flow = info(op.opcode).flow;
        if (flow == Flow::Switch || flow == Flow::Match) tables[op.extended] = code.jump_tables[op.extended];
        if (op.opcode != Opcode::FAST_CALL) continue;
        const uint32_t table = reachable.resume_table(op.result);
        if (table == kNoIndex) continue;
        std::vector<uint32_t>& resume_points = tables[table].targets;
        resume_points.push_back(code.jump_tables[table].targets[op.extended]);
        op.extended = static_cast<uint32_t>(resume_points.size() - 1);
    }
    code.jump_tables = std::move(tables);
}

bool is_nop(const Op& op) {
    return op.opcode == Opcode::NOP;
}

} // namespace

void remove_dead_code(Bytecode& code) {
    const Reachability reachable(code);
    const std::span<Op> ops = code.ops;
    for (uint32_t index = 0; index < ops.size(); ++index) {
        if (!reachable.has_op(index)) ops[index] = Op{};
    }
    if (!code.handlers.empty()) remove_dead_handlers(code, reachable);
    if (!code.jump_tables.empty()) prune_jump_tables(code, reachable);
    remove_nops(code);
}

void remove_nops(Bytecode& code) {
    // Most bodies only lose the return that the compiler puts last, and then no op moves.
    while (is_nop(code.ops.back())) {
        code.ops.pop_back();
    }
    if (std::none_of(code.ops.begin(), code.ops.end(), is_nop)) return;

    // A jump to a NOP goes to the next op that stays.
    const std::span<Op> ops = code.ops;
    Indexes new_index(ops.size());
    uint32_t kept = 0;
    for (uint32_t index = 0; index < ops.size(); ++index) {
        new_index[index] = kept;
        if (!is_nop(ops[index])) ops[kept++] = ops[index];
    }
    code.ops.resize(kept);
    renumber_targets(code, new_index);
}

void renumber_targets(Bytecode& code, std::span<const uint32_t> new_index) {
    for (Op& op : code.ops) {
        if (info(op.opcode).has_target()) op.target = new_index[op.target];
    }
    for (Handler& handler : code.handlers) {
        handler.target = new_index[handler.target];
    }
    for (JumpTable& table : code.jump_tables) {
        for (uint32_t& target : table.targets) {
            target = new_index[target];
        }
    }
}

} // namespace calf

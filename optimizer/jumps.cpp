#include "optimizer/jumps.h"

#include <span>

#include "optimizer/operands.h"
#include "runtime/operations/conversions.h"

namespace calf {
namespace {

bool is_plain_branch(const Op& op) {
    return op.opcode == Opcode::JMPZ || op.opcode == Opcode::JMPNZ;
}

// JMPNZ bool(true) L  =>  JMP L
void decide_constant_branch(const Bytecode& code, Op& op) {
    if (is_nan(code.constants[op.op1.index])) return; // It warns.
    const bool jumps = to_bool(code.constants[op.op1.index]) == (op.opcode == Opcode::JMPNZ);
    replace_op(op, jumps ? Opcode::JMP : Opcode::NOP);
}

// Where a chain of JMPs and NOPs ends. A chain that loops ends at one of its own ops.
class Destinations {
public:
    explicit Destinations(std::span<const Op> ops) : ops_(ops) {}

    uint32_t from(uint32_t index) {
        if (!only_passes_on(index)) return index;
        known_.resize(ops_.size(), kNoIndex);
        chain_.clear();
        while (only_passes_on(index) && known_[index] == kNoIndex) {
            known_[index] = index;
            chain_.push_back(index);
            index = ops_[index].opcode == Opcode::JMP ? ops_[index].target : index + 1;
        }
        const uint32_t end = only_passes_on(index) ? known_[index] : index;
        for (const uint32_t link : chain_) {
            known_[link] = end;
        }
        return end;
    }

private:
    bool only_passes_on(uint32_t index) const {
        return ops_[index].opcode == Opcode::JMP || ops_[index].opcode == Opcode::NOP;
    }

    std::span<const Op> ops_;
    Indexes known_;
    Indexes chain_;
};

} // namespace

void thread_jumps(Bytecode& code) {
    bool has_jumps = false;
    for (Op& op : code.ops) {
        if (info(op.opcode).flow == Flow::Next) continue;
        has_jumps = has_jumps || info(op.opcode).flow != Flow::Stop;
        if (is_plain_branch(op) && op.op1.is_const()) decide_constant_branch(code, op);
    }
    if (!has_jumps) return;

    Destinations destinations(code.ops);
    for (Op& op : code.ops) {
        // A FAST_CALL goes exactly where its handler does.
        if (!info(op.opcode).has_target() || op.opcode == Opcode::FAST_CALL) continue;
        op.target = destinations.from(op.target);
        if (op.opcode == Opcode::JMP && code.ops[op.target].opcode == Opcode::RETURN)
            op = code.ops[op.target];
    }
    for (JumpTable& table : code.jump_tables) {
        for (uint32_t& target : table.targets) {
            target = destinations.from(target);
        }
    }
}

void drop_needless_jumps(Bytecode& code) {
    const std::span<Op> ops = code.ops;
    for (uint32_t index = 0; index < ops.size(); ++index) {
        Op& jump = ops[index];
        if (jump.opcode != Opcode::JMP) continue;
        if (jump.target == index + 1) {
            replace_op(jump, Opcode::NOP);
            continue;
        }
        // JMPZ x L1; JMP L2; L1:  =>  JMPNZ x L2; L1:
        // After threading, the only JMP that something jumps to is an endless loop.
        if (index == 0 || ops[jump.target].opcode == Opcode::JMP) continue;
        Op& branch = ops[index - 1];
        if (!is_plain_branch(branch) || branch.target != index + 1) continue;
        branch.opcode = branch.opcode == Opcode::JMPZ ? Opcode::JMPNZ : Opcode::JMPZ;
        branch.target = jump.target;
        replace_op(jump, Opcode::NOP);
    }
}

} // namespace calf

#pragma once

#include "runtime/limits/interrupts.h"
#include "vm/fast/registers.h"

// Branches.
namespace calf::fast {

// JMPZ, JMPNZ, their _EX forms, BOOL and BOOL_NOT.
template <Form F>
CALF_HANDLER bool test_truth(Registers& r) {
    using enum Opcode;
    const auto operand = op1<F>(r);
    bool truth = operand.value.is_true();
    if (!truth && !operand.value.is_false()) {
        if (operand.value.is_undef() || !operand.drops_quietly()) return false;
        const Answer answer = quiet_truth(operand.get());
        if (answer == Answer::Unknown) return false;
        truth = answer == Answer::Yes;
        operand.drop();
    }
    if constexpr (F.opcode == BOOL || F.opcode == BOOL_NOT) return decide<F>(r, truth == (F.opcode == BOOL));
    if (truth != (F.opcode == JMPNZ || F.opcode == JMPNZ_EX)) return r.advance();
    if constexpr (F.opcode == JMPZ || F.opcode == JMPNZ) return r.jump();
    r.result().initialize(truth);
    return r.jump_forward();
}

template <Form F>
CALF_HANDLER bool coalesce(Registers& r) {
    if (!op1<F>(r).get().is_set()) return r.advance();
    transfer(r.result(), op1<F>(r));
    return r.jump_forward();
}

template <Form F>
CALF_HANDLER bool jump_if_truthy(Registers& r) {
    const auto operand = op1<F>(r);
    if (operand.value.is_undef() || !operand.drops_quietly()) return false;
    const Answer truth = quiet_truth(operand.get());
    if (truth == Answer::Unknown) return false;
    if (truth == Answer::No) {
        operand.drop();
        return r.advance();
    }
    transfer(r.result(), operand);
    return r.jump_forward();
}

template <Form F>
CALF_HANDLER bool jump_through_table(Registers& r) {
    const Value& subject = op1<F>(r).get();
    const Array& cases = *r.pc->cache.cases;
    const Value* found = nullptr;
    if (F.opcode != Opcode::SWITCH_STRING && subject.is_int()) {
        found = cases.find_index(subject.as_int());
    } else if (F.opcode != Opcode::SWITCH_LONG && subject.is_string()) {
        found = cases.find_name(subject.as_string());
    } else if (F.opcode != Opcode::MATCH) {
        return r.advance();
    } else if (subject.is_undef()) {
        return false;
    }
    if (found == nullptr) return r.jump();
    const Instruction* target = r.pc->at(r.pc->cache.targets[found->as_int()]);
    if (target <= r.pc) [[unlikely]] {
        r.save();
        check_interrupt();
    }
    r.pc = target;
    return true;
}

} // namespace calf::fast

#pragma once

#include "runtime/errors/errors.h"
#include "runtime/limits/interrupts.h"
#include "runtime/model/runtime.h"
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
CALF_HANDLER bool jump_if_null(Registers& r) {
    if (op1<F>(r).get().is_set()) return r.advance();
    if (!op1<F>(r).value.is_null()) return false;
    r.result().set_bits(r.pc->constant(r.pc->op2));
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

// The three ops of a `finally` block, when no exception waits for it.
template <Form F>
CALF_HANDLER bool run_finally(Registers& r) {
    const auto state = op1<F>(r);
    if constexpr (F.opcode == Opcode::FAST_CALL) {
        if (F.op1 != Shape::None && state.value.is_undef()) return false;
        F.op1 == Shape::None ? r.result().set_type(Type::Null) : transfer(r.result(), state);
        r.result().aux = r.pc->extended;
        return r.jump_forward();
    } else if constexpr (F.opcode == Opcode::FAST_RET) {
        if (state.value.aux >= kCloseGenerator) return false;
        r.pc = r.pc->at(r.pc->cache.targets[state.value.aux]);
        return true;
    } else {
        if (r.pc->has_result()) r.result().set_bits(state.value);
        return (r.pc->has_result() || !state.value.is_counted()) && r.advance();
    }
}

CALF_HANDLER bool begin_silence(Registers& r) {
    int& level = static_cast<Runtime&>(r.engine).settings.error_reporting;
    r.result().initialize(level);
    level &= kFatalErrors;
    return r.advance();
}

CALF_HANDLER bool end_silence(Registers& r) {
    calf::end_silence(r.slot(r.pc->op1).as_int());
    return r.advance();
}

CALF_HANDLER bool check_assertions(Registers& r) {
    if (static_cast<Runtime&>(r.engine).settings.assertions > 0) return r.advance();
    if (r.pc->has_result()) r.result().initialize(true);
    return r.jump();
}

} // namespace calf::fast

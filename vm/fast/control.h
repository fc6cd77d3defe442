#pragma once

#include "vm/code.h"
#include "vm/fast/registers.h"

// Branches and loops.
namespace calf::fast {

// JMPZ, JMPNZ, their _EX forms, BOOL and BOOL_NOT.
template <Variant V>
CALF_HANDLER bool test_truth(Registers& r) {
    using enum Opcode;
    const auto operand = op1<V>(r);
    bool truth = operand.value.is_true();
    if (!truth && !operand.value.is_false()) {
        if (operand.value.is_undef() || !operand.drops_quietly()) return false;
        truth = is_truthy(operand.get());
        operand.drop();
    }
    if constexpr (V.opcode == BOOL || V.opcode == BOOL_NOT) return decide<V>(r, truth == (V.opcode == BOOL));
    if (truth != (V.opcode == JMPNZ || V.opcode == JMPNZ_EX)) return r.advance();
    if constexpr (V.opcode == JMPZ_EX || V.opcode == JMPNZ_EX) r.result().initialize(truth);
    return r.jump();
}

template <Variant V>
CALF_HANDLER bool coalesce(Registers& r) {
    if (!op1<V>(r).get().is_set()) return r.advance();
    transfer(r.result(), op1<V>(r));
    return r.jump();
}

template <Variant V>
CALF_HANDLER bool jump_if_set(Registers& r) {
    const auto operand = op1<V>(r);
    if (operand.value.is_undef() || !operand.drops_quietly()) return false;
    if (!is_truthy(operand.get())) {
        operand.drop();
        return r.advance();
    }
    transfer(r.result(), operand);
    return r.jump();
}

template <Variant V>
CALF_HANDLER bool jump_through_table(Registers& r) {
    const Value& subject = op1<V>(r).get();
    const auto& table = *static_cast<const JumpTable*>(r.pc->cache.found);
    const Value* found = nullptr;
    if (V.opcode != Opcode::SWITCH_STRING && subject.is_int()) {
        found = table.cases->find_index(subject.as_int());
    } else if (V.opcode != Opcode::SWITCH_LONG && subject.is_string()) {
        found = table.cases->find_name(subject.as_string());
    } else if (V.opcode != Opcode::MATCH) {
        return r.advance();
    } else if (subject.is_undef()) {
        return false;
    }
    if (found == nullptr) return r.jump();
    r.pc = Code::of(*r.frame).instruction_for(table.targets[found->as_int()]);
    return true;
}

// The state of a loop over an array is that array, with the position in `aux`.
template <Variant V>
CALF_HANDLER bool reset_loop(Registers& r) {
    const auto subject = op1<V>(r);
    if (!subject.get().is_array()) return false;
    if (subject.get().as_array().is_empty()) {
        subject.drop();
        return r.jump();
    }
    transfer(r.result(), subject);
    r.result().aux = 0;
    return r.advance();
}

template <Variant V>
CALF_HANDLER bool fetch_loop(Registers& r) {
    Value& state = r.slot(r.pc->op1);
    if (!state.is_array()) return false;
    const Array& array = state.as_array();
    const uint32_t position = array.skip_holes(state.aux);
    if (position >= array.end_position()) return r.jump();
    state.aux = position + 1;

    if constexpr (V.op2 != Shape::None) r.slot(r.pc->op2).initialize(array.key_at(position).to_value());
    if constexpr (V.fusion == Fusion::Assign) {
        // The previous element is usually still in the array, so letting go of it frees nothing.
        Value& variable = r.slot(r.pc[1].op1);
        if (variable.is_counted() && !variable.is_reference() && variable.as_cell().is_shared()) {
            --variable.as_cell().refcount;
            variable.set_type(Type::Null);
        }
    }
    copy_to(claim_result<V>(r), array.value_at(position).deref());
    return true;
}

} // namespace calf::fast

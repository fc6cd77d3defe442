#pragma once

#include "vm/fast/registers.h"
#include "vm/generators/generator.h"
#include "vm/loop.h"

// foreach over an array or a generator.
namespace calf::fast {

// The state of a loop over an array is that array, with the position in `aux`.
template <Form F>
CALF_HANDLER bool reset_loop(Registers& r) {
    const auto subject = op1<F>(r);
    if (!subject.get().is_array()) return false;
    if (subject.get().peek_array().is_empty()) {
        subject.drop();
        return r.jump();
    }
    transfer(r.result(), subject);
    r.result().aux = 0;
    return r.advance();
}

// Completes an FE_FETCH_R.
CALF_HANDLER bool take_yielded(Registers& r, const Generator& generator) {
    if (r.pc->kind2 != OperandKind::None) copy_to(r.slot(r.pc->op2), generator.yielded_key());
    copy_to(r.result(), generator.yielded_value().deref());
    return r.advance();
}

// The generator's frame runs next, in this dispatch loop, and its YIELD completes this instruction.
CALF_HANDLER bool resume_generator(Registers& r, Loop& loop) {
    if (loop.generator == nullptr) return false;
    r.save();
    Generator& generator = *loop.generator;
    if (!loop.has_started) {
        loop.has_started = generator.has_own_value();
        return loop.has_started && take_yielded(r, generator);
    }
    if (generator.delegates_to_array() && generator.step_through_array()) return take_yielded(r, generator);
    if (const Instruction* next = generator.resume_in_place(*r.frame)) return r.resume_at(next);
    return r.engine.unwinding == Unwinding::None && generator.has_returned_in_place() && r.jump();
}

// The loop's body has changed the array that the loop is still reading.
CALF_HANDLER bool restore_and_repeat(Registers& r, const Array& array) {
    r.save();
    array.restore();
    return true;
}

template <Form F>
CALF_HANDLER bool fetch_loop(Registers& r) {
    Value& state = r.slot(r.pc->op1);
    if (!state.is_array()) [[unlikely]] {
        return resume_generator(r, state.as<Loop>());
    }
    const Array& array = state.peek_array();
    uint32_t position = state.aux;
    if (position >= array.end_position())
        return array.is_outdated() ? restore_and_repeat(r, array) : r.jump();
    const Value* element = &array.value_at(position);
    if (element->is_undef() || element->is_reference()) [[unlikely]] {
        position = array.skip_holes(position);
        if (position >= array.end_position()) return r.jump();
        element = &array.value_at(position).deref();
    }
    state.aux = position + 1;

    if constexpr (F.op2 != Shape::None) r.slot(r.pc->op2).initialize(array.key_at(position).to_value());
    return produce_copy<F>(r, *element);
}

// While the array is the loop's own.
template <Form F>
CALF_HANDLER bool fetch_loop_by_reference(Registers& r) {
    LiveSubject* live = r.slot(r.pc->op1).as<Loop>().live;
    if (live == nullptr || !live->value.deref().is_array()) return false;
    auto& array = live->value.deref().as<Array>();
    if (!array.is_exclusive() || !live->cursor.is_in(array)) return false;
    const uint32_t position = live->cursor.position_in(array);
    if (position >= array.end_position()) return r.jump();
    Value& element = array.lvalue_at(position);
    if (!element.is_binding()) {
        r.save();
        element.make_reference();
    }
    live->cursor.seek(array, position + 1);
    if constexpr (F.op2 != Shape::None) r.slot(r.pc->op2).initialize(array.key_at(position).to_value());
    return produce_copy<F>(r, element);
}

// A yield by value that frees nothing.
template <Form F>
CALF_HANDLER bool yield(Registers& r) {
    const auto value = op1<F>(r);
    const auto key = op2<F>(r);
    Generator& generator = *Generator::running_in(*r.frame);
    if (value.value.is_undef() || (F.op2 != Shape::None && !is_plain_key(key.value))) return false;
    if (r.frame->function->declaration.returns_reference || !generator.can_yield_quietly()) return false;
    Value yielded;
    transfer(yielded, value);
    generator.yield(std::move(yielded), F.op2 != Shape::None ? &key.value : nullptr);
    if constexpr (F.op2 != Shape::None) key.drop_scalar();
    r.frame->pc = r.pc;

    Frame* consumer = generator.end_run_in_place();
    if (consumer == nullptr) {
        r.pc = &kHalt;
        return true;
    }
    r.enter(consumer, consumer->pc);
    return take_yielded(r, generator);
}

} // namespace calf::fast

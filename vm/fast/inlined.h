#pragma once

#include <bit>

#include "vm/fast/registers.h"
#include "vm/frames.h"
#include "vm/inlined_calls.h"

// The two ends of an inlined call.
namespace calf::fast {

// op1 is the receiver, whose class must be the cached one, or else the call, whose function must be. op2 and
// op3 are the variables that stand in for parameters, and `extended` has a mask of types for each.
template <Form F>
CALF_HANDLER bool enter_inline(Registers& r) {
    const Instruction& op = *r.pc;
    bool passes = true;
    if constexpr (F.op1 == Shape::Temporary) passes = call_at(r.frame, op.op1)->function == op.cache.found;
    if constexpr (F.op1 == Shape::Unowned)
        passes = r.slot(op.op1).is_object() && &r.slot(op.op1).as_object().cls() == op.cache.found;
    if constexpr (F.op2 != Shape::None)
        passes = passes && (op.extended & mask_of(r.slot(op.op2).type())) != 0;
    if constexpr (F.op3 != Shape::None)
        passes = passes && (op.extended >> kBitsPerGuard & mask_of(r.slot(op.op3).type())) != 0;
    if (!passes) [[unlikely]] {
        return r.jump_forward();
    }
#pragma GCC unroll 1
    for (uint32_t variable = 0; variable < op.cache.cleared_count; ++variable) {
        (&r.result())[variable].set_type(Type::Undef);
    }
    return r.advance();
}

// `extended` has a bit for each of the callee's variables to release. op2 is the call, whose header is
// released too if op3 is there.
template <Form F>
CALF_HANDLER bool leave_inline(Registers& r) {
    const Instruction& op = *r.pc;
    if constexpr (F.op1 != Shape::None) {
        const auto value = op1<F>(r);
        if (!is_transferable(value) || (!op.has_result() && !value.drops_quietly())) return false;
        op.has_result() ? transfer(r.result(), value) : value.drop();
    }
    Frame& call = *call_at(r.frame, op.op2);
    for (uint32_t variables = op.extended; variables != 0; variables &= variables - 1) {
        Value& variable = call.slots()[std::countr_zero(variables)];
        if (release_quietly(&variable, 1) == 0) return r.resume_at(finish_as_call(*r.frame, op));
        variable.set_type(Type::Null);
    }
    if (F.op3 != Shape::None && !release_header_quietly(call))
        return r.resume_at(finish_as_call(*r.frame, op));
    return r.jump_forward();
}

} // namespace calf::fast

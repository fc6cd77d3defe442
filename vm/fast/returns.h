#pragma once

#include "vm/fast/registers.h"
#include "vm/frames.h"
#include "vm/site_caches.h"

// The callee's side of a call: receiving and returning.
namespace calf::fast {

// The RECVs and VERIFY_RETURN_TYPE: `extended` holds the types that pass as they are, and the general
// handler caches the classes that did.
CALF_HANDLER bool has_declared_type(const Registers& r, const Value& value) {
    if ((r.pc->extended & mask_of(value.type())) != 0) return true;
    if (!value.is_object()) return false;
    const Class& cls = value.as_object().cls();
    return (r.pc->extended & may_be::kStatic) != 0 ? &cls == r.frame->called_class() : is_cached(*r.pc, cls);
}

template <Form F>
CALF_HANDLER bool receive(Registers& r) {
    Value& parameter = r.slot(r.pc->op1);
    if (F.opcode == Opcode::RECV_INIT && parameter.is_undef()) copy_to(parameter, r.pc->constant(r.pc->op2));
    if (has_declared_type(r, parameter) || has_declared_type(r, parameter.deref())) return r.advance();
    if (!parameter.is_int() || (r.pc->extended & may_be::kFloat) == 0) return false;
    parameter.initialize(static_cast<double>(parameter.as_int()));
    return r.advance();
}

bool receive_variadic(Frame* frame, const Instruction& op);

// Hands the value to a slot that holds nothing. A variable of the frame that is ending gives up its count.
template <Form F>
CALF_HANDLER void hand_back(Registers& r, Value& result) {
    if (F.op1 == Shape::Variable && !op1<F>(r).value.is_reference()) {
        result.set_bits(op1<F>(r).value);
        r.slot(r.pc->op1).set_type(Type::Null);
    } else {
        transfer(result, op1<F>(r));
    }
}

// Leaves the frame, the slow way from where a destructor could notice.
CALF_HANDLER bool leave_for(Registers& r, Frame& frame, uint32_t count, Frame* next_frame,
                            const Instruction* next) {
    if (const std::optional<uint32_t> released = release_frame_quietly(frame, count)) [[unlikely]] {
        return r.resume_at(finish_return(frame, *released));
    }
    return r.enter(next_frame, next);
}

template <Form F>
CALF_HANDLER bool return_value(Registers& r) {
    Frame& frame = *r.frame;
    Frame* caller = frame.caller;
    const auto value = op1<F>(r);
    if (F.op1 != Shape::Temporary && F.op1 != Shape::Const && value.value.is_undef()) return false;
    if ((frame.flags & Frame::kHasExtras) != 0) [[unlikely]] {
        return false;
    }

    const Instruction* next = &kHalt;
    if ((frame.flags & Frame::kEntry) != 0) [[unlikely]] {
        hand_back<F>(r, entry_result(frame));
    } else {
        const Instruction* call = caller->pc;
        next = call + 1;
        if (call->has_result()) [[likely]] {
            hand_back<F>(r, slot_at(caller, call->result));
        } else if (F.op1 == Shape::Temporary) {
            if (!value.drops_quietly()) return false;
            value.drop();
        }
    }
    return leave_for(r, frame, count_of<F>(r), caller, next);
}

template <Form F>
CALF_HANDLER bool verify_and_return(Registers& r) {
    if (!has_declared_type(r, r.slot(r.pc->op1))) [[unlikely]] {
        return receive<F>(r);
    }
    r.advance();
    // If it declines, the RETURN is dispatched.
    return_value<Form{.opcode = Opcode::RETURN, .op1 = Shape::Temporary, .count = F.count}>(r);
    return true;
}

} // namespace calf::fast

#include "vm/inlined_calls.h"

#include "vm/bound_calls.h"
#include "vm/code.h"
#include "vm/dispatch/dispatch.h"

namespace calf {
namespace {

struct InlinedInstruction {
    InlinedInstruction(const Frame& frame, const Instruction& op)
        : code(Code::of(*frame.function).version_with(&op)),
          call(code.inlined_call_of(&op)),
          original(*static_cast<const Code*>(call.source)->instruction_for(code.op_index(&op) - call.first)) {
    }

    const Code& code;
    const InlinedCall& call;
    const Instruction& original;
};

// Does what was put off. The guard has seen that none of it can fail.
Frame& make_call_real(Frame& caller, const InlinedInstruction& inlined) {
    const Function& callee = *inlined.call.callee;
    const Instruction* step = inlined.code.instruction_for(inlined.call.real_call);
    for (; !has_trait(step->opcode, trait::MakesCall); ++step) {
        if (step->opcode == Opcode::INIT_METHOD_CALL) {
            begin_call(*call_at(&caller, step->result),
                       bound_method(slot_at(&caller, step->op1).as_object(), callee), step->extended);
        } else if (step->kind1 == OperandKind::Variable) {
            slot_at(&caller, step->result).initialize(slot_at(&caller, step->op1));
        }
    }
    Frame& call = *call_at(&caller, step->op1);
    if (step->opcode == Opcode::DO_UCALL)
        begin_bound_call(call, caller, callee, step->extended, step->kind2 == OperandKind::This);
    caller.pc = step;
    call.caller = &caller;
    call.pc = &inlined.original;
    core().set_frame(&call);
    return call;
}

} // namespace

const Instruction* resume_as_call(Frame& frame, const Instruction& op) {
    const InlinedInstruction inlined(frame, op);
    // Once its original has picked a callee, it can be frameless.
    if (op.opcode == Opcode::DO_ICALL && op.kind2 == OperandKind::Const) set_variant(op, kUnselectedVariant);
    take_cache_of(inlined.original, op);
    Frame& call = make_call_real(frame, inlined);
    // The result may have gone straight to the caller's temporary.
    if (op.opcode == Opcode::VERIFY_RETURN_TYPE && op.kind1 == OperandKind::Temporary)
        slot_at(&call, call.pc->op1).set_bits(slot_at(&frame, op.op1));
    return call.pc;
}

Frame& resume_as_call_after(Frame& frame, const Instruction& op) noexcept {
    Frame& call = make_call_real(frame, {frame, op});
    if (op.has_result()) slot_at(&call, call.pc->result).set_bits(slot_at(&frame, op.result));
    return call;
}

const Instruction* finish_as_call(Frame& frame, const Instruction& op) noexcept {
    return finish_return(make_call_real(frame, {frame, op}), 0);
}

const Function& function_of(const Frame& frame, const Instruction& op) {
    return op.is_inlined ? *InlinedInstruction(frame, op).call.callee : *frame.function;
}

void inherit_cache(const Frame& frame, const Instruction& op) {
    take_cache_of(InlinedInstruction(frame, op).original, op);
}

void Machine::leave_inlined_code() {
    Frame* frame = core().frame;
    if (frame == nullptr || !frame->is_user_code() || frame->pc == nullptr) return;
    if (frame->pc->is_inlined) make_call_real(*frame, {*frame, *frame->pc});
}

} // namespace calf

#pragma once

#include "runtime/calls/builtin_arguments.h"
#include "vm/bound_calls.h"
#include "vm/fast/returns.h"
#include "vm/inline_bodies.h"

// The ops that make a call.
namespace calf::fast {

// Does the work of up to `count` RECVs, as far as their arguments pass at a glance. Returns what runs next.
CALF_HANDLER const Instruction* pass_receives(Frame& call, const Instruction* receive, uint32_t count) {
    for (; count != 0; --count, ++receive) {
        const Value& argument = slot_at(&call, receive->op1);
        if ((receive->extended & mask_of(argument.type())) != 0) continue;
        if (!argument.is_object() || &argument.as_object().cls() != receive->cache.cls) break;
    }
    return receive;
}

CALF_HANDLER bool run_inline(Registers& r, Frame& call, const InlineBody& body, uint32_t count) {
    if (count != call.function->parameter_count) return false;
    // A result that nothing uses goes after the arguments. It is a copy, so dropping it frees nothing.
    Value& spare = call.slots()[count];
    Value& result = r.pc->has_result() ? r.result() : spare;
    if (count == 0 && body.getter != 0) {
        const Value& property = slot_at(call.self.as_object(), body.getter);
        if (!body.returned.passes(property)) return false;
        copy_to(result, property);
    } else if (!body.run(body, call, r.pc->op3, result)) {
        return false;
    }
    if (!r.pc->has_result() && spare.is_counted()) --spare.as_cell().refcount;
    return leave_for(r, call, count, r.frame, r.pc + 1);
}

// For a built-in whose result nothing uses.
void call_builtin_and_drop_result(Frame& call);

template <Form F>
CALF_HANDLER bool do_builtin_call(Registers& r, Frame& call, const Function& builtin, uint32_t count) {
    if (!r.pc->has_result()) [[unlikely]] {
        call_builtin_and_drop_result(call);
    } else if (F.opcode == Opcode::DO_ICALL &&
               (r.pc->op3 != 0 || has_plain_arguments(call, builtin, count))) {
        call_checked_builtin(r.engine, call, builtin, count, r.result());
    } else {
        call_builtin(call, r.result());
    }
    r.pc = r.engine.unwinding == Unwinding::None ? r.pc + 1 : fail_after_completing(*r.frame);
    return true;
}

template <Form F>
CALF_HANDLER bool do_linked_call(Registers& r) {
    const Instruction& op = *r.pc;
    Frame* call = call_at(r.frame, op.op1);
    if (reinterpret_cast<const char*>(call) + op.op2 > r.engine.stack_limit) [[unlikely]] {
        return false;
    }
    const Function& function = *op.cache.function;
    begin_bound_call(*call, *r.frame, function, count_of<F>(r), F.op2 == Shape::Slot);
    call->caller = r.frame;
    r.frame->pc = &op;
    clear_variables(*call, function, count_of<F>(r));
    r.frame = call;
    r.pc = pass_receives(*call, op.cache.entry, static_cast<uint32_t>(op.op3));
    return true;
}

template <Form F>
CALF_HANDLER bool do_call(Registers& r) {
    if constexpr (F.is_linked) return do_linked_call<F>(r);
    constexpr bool kIsBound = F.opcode != Opcode::DO_FCALL;
    Frame* call = call_at(r.frame, r.pc->op1);
    if constexpr (F.opcode == Opcode::DO_ICALL) {
        const FramelessFunction twin = r.pc->cache.frameless;
        if (twin != nullptr && twin(call->slots(), r.result())) return r.advance();
    }
    const Function& function = kIsBound ? *r.pc->cache.function : *call->function;
    const uint32_t count = count_of<F>(r);
    if constexpr (kIsBound) {
        begin_bound_call(*call, *r.frame, function, count, F.op2 == Shape::Slot);
    } else if ((call->flags & (Frame::kHasExtras | Frame::kMagicCall)) != 0) [[unlikely]] {
        return false;
    }
    if constexpr (F.in_generator) call = &relocate_call(*call, *r.frame);
    call->caller = r.frame;
    r.frame->pc = r.pc;

    if constexpr (F.opcode != Opcode::DO_ICALL) {
        if (function.inline_body != nullptr && run_inline(r, *call, *function.inline_body, count))
            return true;
        if (can_enter_directly(r.engine, *call, function, count)) [[likely]] {
            clear_variables(*call, function, count);
            r.frame = call;
            r.pc = pass_receives(*call, function.entry, std::min(count, function.leading_receives));
            return true;
        }
        if (!function.is_builtin()) return false;
    }
    return F.opcode != Opcode::DO_UCALL && do_builtin_call<F>(r, *call, function, count);
}

} // namespace calf::fast

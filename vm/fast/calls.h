#pragma once

#include "runtime/calls/builtin_arguments.h"
#include "vm/arguments.h"
#include "vm/bound_calls.h"
#include "vm/fast/returns.h"
#include "vm/hot_calls.h"

// The ops that make a call.
namespace calf::fast {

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
CALF_HANDLER bool do_frameless_call(Registers& r) {
    constexpr bool kIsCarried = F.op2 == Shape::Carried;
    Value* arguments = kIsCarried ? r.carried : call_at(r.frame, r.pc->op1)->slots();
    const uint32_t owned = kIsCarried ? 0 : count_of<F>(r);
    for (uint32_t position = 0; position < owned; ++position) {
        // A second argument could hold the other of two counts.
        if (owned == 1 ? !dies_quietly(arguments[0]) : arguments[position].type() > Type::String)
            return false;
    }
    if (!r.pc->cache.frameless(arguments, r.result())) return false;
    release_quietly(arguments, owned);
    if (F.fusion == Fusion::None || !r.result().is_bool()) return r.advance();
    return decide<F>(r, r.result().is_true());
}

template <Form F>
CALF_HANDLER bool do_linked_call(Registers& r) {
    const Instruction& op = *r.pc;
    const Function& function = *op.cache.function;
    Frame* call = call_at(r.frame, op.op1);
    if (reinterpret_cast<const char*>(call) + function.frame_bytes > r.engine.stack_limit) [[unlikely]] {
        return false;
    }
    const Instruction* first = function.entry->at(static_cast<int32_t>(op.cache.link.skipped_bytes));
    begin_bound_call(*call, *r.frame, function, count_of<F>(r), F.op2 == Shape::Slot);
    call->caller = r.frame;
    r.frame->pc = &op;
    clear_variables(*call, function, count_of<F>(r));
    return r.enter(call, pass_receives(*call, first, op.cache.link.receives));
}

// False once the site is hot, which the general handler then acts on.
CALF_HANDLER bool count_call(const Instruction& op, const Function& callee) {
    if (op.calls_until_hot == 1) return false;
    --op.calls_until_hot;
    note_callee(op, callee);
    return true;
}

template <Form F>
CALF_HANDLER bool do_call(Registers& r) {
    if constexpr (F.call_mode == CallMode::Linked) return do_linked_call<F>(r);
    if constexpr (F.call_mode == CallMode::Frameless) return do_frameless_call<F>(r);
    constexpr bool kIsBound = F.opcode != Opcode::DO_FCALL;
    Frame* call = call_at(r.frame, r.pc->op1);
    const Function& function = kIsBound ? *r.pc->cache.function : *call->function;
    if (F.call_mode == CallMode::Warming && !count_call(*r.pc, function)) return false;
    if constexpr (kIsBound) {
        begin_bound_call(*call, *r.frame, function, count_of<F>(r), F.op2 == Shape::Slot);
    } else if ((call->flags & (Frame::kHasExtras | Frame::kMagicCall)) != 0) [[unlikely]] {
        return false;
    } else if constexpr (F.op2 == Shape::Const) {
        if (!can_enter_directly(r.engine, *call, function, 0) || !arrange_named_arguments(*call, *r.pc))
            return false;
    }
    const uint32_t count = kIsBound || F.count != kAnyCount ? count_of<F>(r) : call->argument_count;
    if constexpr (F.call_mode == CallMode::InGenerator) call = &relocate_call(*call, *r.frame);
    call->caller = r.frame;
    r.frame->pc = r.pc;

    if constexpr (F.opcode != Opcode::DO_ICALL) {
        if (can_enter_directly(r.engine, *call, function, count)) [[likely]] {
            return r.enter(call, enter_directly(*call, function, count));
        }
        if (!function.is_builtin()) {
            const Instruction* first = enter_with_surplus(*call);
            return first != nullptr && r.resume_at(first);
        }
    }
    return F.opcode != Opcode::DO_UCALL && do_builtin_call<F>(r, *call, function, count);
}

} // namespace calf::fast

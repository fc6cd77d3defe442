#include "vm/frames.h"

#include <cstddef>
#include <memory>

#include "runtime/binding/function_table.h"
#include "runtime/calls/builtin_arguments.h"
#include "runtime/errors/errors.h"
#include "runtime/model/symbol_table.h"
#include "runtime/values/readers.h"
#include "vm/arguments.h"
#include "vm/unwinder.h"

namespace calf {
namespace {

[[gnu::always_inline]] inline void release_header(Frame& frame) noexcept {
    const uint32_t flags = frame.flags;
    for (Value& argument : frame.surplus_arguments()) {
        argument.clear();
    }
    if ((flags & Frame::kHasExtras) != 0) {
        frame.flags &= ~Frame::kHasExtras;
        if (frame.extras->owns_symbols) delete frame.extras->symbols;
        delete frame.extras;
    }
    if ((flags & Frame::kOwnsThis) != 0) frame.self.as_cell().release();
    if ((flags & Frame::kHasClosure) != 0) frame.closure->release();
    if ((flags & Frame::kMagicCall) != 0) frame.magic_name->release();
}

// Top-level code hands its variables back to the code that included it, or that called the built-in that did.
void return_shared_variables(Frame& script, SymbolTable& symbols) {
    symbols.detach(script);
    Frame* includer = script.caller;
    if (includer != nullptr && !includer->is_user_code()) includer = includer->caller;
    const FrameExtras* extras = includer != nullptr ? includer->find_extras() : nullptr;
    if (extras != nullptr && extras->symbols == &symbols) symbols.attach(*includer);
}

uint32_t slots_in_use(const Frame& frame) {
    return frame.is_user_code() ? frame.function->variable_count : frame.argument_count;
}

[[gnu::always_inline]] inline void release_contents(Frame& frame, uint32_t first_variable) noexcept {
    const FrameExtras* extras = frame.find_extras();
    if (extras != nullptr && extras->symbols != nullptr && !extras->owns_symbols) {
        return_shared_variables(frame, *extras->symbols);
    }
    for (Value *slot = frame.slots() + first_variable, *end = frame.slots() + slots_in_use(frame); slot < end;
         ++slot) {
        slot->~Value();
    }
    release_header(frame);
}

// Field by field: a wider load would have to wait for the stores that have just written them.
[[gnu::always_inline]] inline void copy_call(Frame& copy, const Frame& call, uint32_t slot_count) {
    copy.self.set_bits(call.self);
    set_callee(copy, *call.function, call.argument_count, call.flags);
    copy.closure = call.closure;
    copy.extras = call.extras;
    for (uint32_t position = 0; position < slot_count; ++position) {
        copy.slots()[position].set_bits(call.slots()[position]);
    }
}

// Where the frame of a user function goes. With surplus arguments that is above them.
Frame& frame_for(Frame& call) {
    if (call.argument_count <= call.function->parameter_count) return call;
    return *reinterpret_cast<Frame*>(call.slots() + call.argument_count + 1);
}

const char* end_of_frame_for(Frame& call) {
    return reinterpret_cast<const char*>(&frame_for(call)) + call.function->frame_bytes;
}

[[gnu::always_inline]] inline const Instruction* enter_prepared(Frame& call) {
    const Function& function = *call.function;
    Frame& frame = frame_for(call);
    if (&frame != &call) {
        copy_call(frame, call, function.parameter_count);
        frame.caller = call.caller;
        frame.flags |= Frame::kHasSurplus;
    }
    core().set_frame(&frame);
    frame.pc = enter_directly(frame, function, std::min(frame.argument_count, function.parameter_count));
    return frame.pc;
}

const Instruction* enter_user_function(Frame& call) {
    try {
        Machine::prepare(*call.function);
        machine().reserve_stack(end_of_frame_for(call));
    } catch (const Unwind&) {
        discard_call(call, call.argument_count);
        throw;
    }
    return enter_prepared(call);
}

bool needs_closer_look(const Frame& call) {
    const Function& builtin = *call.function;
    if (!has_plain_arguments(call, builtin, call.argument_count) || (call.flags & Frame::kHasExtras) != 0)
        return true;
    return (call.flags & Frame::kDynamic) != 0 && (builtin.declaration.traits & kSeesCaller) != 0;
}

} // namespace

const Instruction* enter_with_surplus(Frame& call) {
    const bool has_room = call.function->entry != nullptr && end_of_frame_for(call) <= core().stack_limit;
    return has_room ? enter_prepared(call) : nullptr;
}

bool release_crowded_header_quietly(Frame& frame) noexcept {
    for (Value& argument : frame.surplus_arguments()) {
        if (release_quietly(&argument, 1) == 0) return false;
        argument.set_type(Type::Null);
    }
    for (const Frame::Flag flag : {Frame::kOwnsThis, Frame::kHasClosure}) {
        if ((frame.flags & flag) == 0) continue;
        const HeapCell& held = flag == Frame::kOwnsThis ? frame.self.as_cell() : *frame.closure;
        if (!held.is_shared()) return false;
        held.drop_shared_count();
        frame.flags &= ~flag;
    }
    return true;
}

void call_builtin(Frame& call, Value& result) {
    Core& engine = core();
    engine.set_frame(&call);
    if (needs_closer_look(call) && !check_builtin_call(call)) {
        if ((call.flags & Frame::kConstructor) != 0) call.self.as_object().mark_destructed();
        leave_frame(call);
        result.set_type(Type::Null);
        return;
    }
    // Not `result` itself, which its owner would release a second time.
    alignas(Value) std::byte slot[sizeof(Value)];
    auto& built = reinterpret_cast<Value&>(slot);
    call_checked_builtin(engine, call, *call.function, call.argument_count, built);
    result.set_bits(built);
}

const Instruction* start_call(Frame& call, Value& result) {
    if ((call.flags & (Frame::kHasExtras | Frame::kMagicCall)) != 0) bind_collected_arguments(call);
    if (call.is_user_code()) return enter_user_function(call);
    call_builtin(call, result);
    return nullptr;
}

Value run_entry_frame(Frame& call) {
    const WaitingReader caller;
    const Instruction* first = nullptr;
    try {
        first = start_call(call, entry_result(call));
    } catch (const Unwind&) {
        if (core().frame == &call) leave_frame(call);
        throw;
    }
    if (first == nullptr) return take_entry_result(call);
    Frame& entered = *core().frame;
    return execute(&entered, first) ? take_entry_result(entered) : Value();
}

Callable script_within(const Frame* includer, const Unit& unit) {
    FunctionTable& functions = *runtime().functions;
    if (includer == nullptr) return {.function = &functions.in_scope(*unit.script, nullptr)};
    return {.function = &functions.in_scope(*unit.script, includer->function->scope),
            .this_object = ObjectRef::share(includer->this_object()),
            .called_class = includer->called_class()};
}

const Instruction* enter_script(Frame& frame, const Callable& script, SymbolTable* symbols, uint32_t flags) {
    begin_call(frame, script, 0, flags);
    frame.ensure_extras().unit = script.function->declaration.unit;
    frame.caller = core().frame;
    const Instruction* first = enter_user_function(frame);
    if (symbols != nullptr) {
        frame.ensure_extras().symbols = symbols;
        symbols->attach(frame);
    }
    return first;
}

Frame& relocate_call(Frame& call, Frame& generator_frame) {
    auto& moved = *reinterpret_cast<Frame*>(generator_frame.extras->stack_top);
    copy_call(moved, call, call.argument_count);
    return moved;
}

void leave_frame(Frame& frame, uint32_t first_variable) noexcept {
    const Machine::StackFloor floor(frame);
    core().set_frame(frame.caller);
    release_contents(frame, first_variable);
}

void leave_builtin(Frame& call, uint32_t released) noexcept {
    const bool has_only_header = released == call.argument_count && (call.flags & Frame::kHasExtras) == 0;
    if (!has_only_header || !release_header_quietly(call)) leave_frame(call, released);
}

void release_frame(Frame& frame) noexcept {
    frame.caller = nullptr;
    release_contents(frame, 0);
}

void discard_call(Frame& call, uint32_t sent) noexcept {
    if ((call.flags & Frame::kConstructor) != 0) call.self.as_object().mark_destructed();
    std::destroy_n(call.slots(), sent);
    release_header(call);
}

void visit_header(Frame& frame, ChildVisitor& visitor) {
    for (Value& argument : frame.surplus_arguments()) {
        visitor.visit(argument);
    }
    if ((frame.flags & Frame::kHasExtras) != 0) visitor.visit(frame.extras->arguments);
    if ((frame.flags & Frame::kOwnsThis) != 0) {
        visitor.visit(frame.self);
        if (!frame.self.is_object()) frame.flags &= ~(Frame::kOwnsThis | Frame::kConstructor);
    }
    if ((frame.flags & Frame::kHasClosure) != 0) {
        ObjectRef closure = ObjectRef::adopt(frame.closure);
        visitor.visit(closure);
        if (closure.leak() == nullptr) frame.flags &= ~Frame::kHasClosure;
    }
}

void visit_frame(Frame& frame, ChildVisitor& visitor) {
    const std::span variables(frame.slots(), frame.function->variable_count);
    for (Value& variable : variables) {
        visitor.visit(variable);
    }
    const FrameExtras* extras = frame.find_extras();
    SymbolTable* symbols = extras != nullptr ? extras->symbols : nullptr;
    for (size_t index = 0; symbols != nullptr && index < symbols->size(); ++index) {
        Value* variable = &symbols->value_at(index);
        const bool is_slot = variable >= variables.data() && variable < variables.data() + variables.size();
        if (!is_slot) visitor.visit(*variable);
    }
    visit_live_temporaries(frame, visitor);
    visit_header(frame, visitor);
}

const Instruction* return_from(Frame& frame, Value result) noexcept {
    if ((frame.flags & Frame::kEntry) != 0) {
        entry_result(frame).initialize(std::move(result));
    } else if (const Instruction& call = *frame.caller->pc; call.has_result()) {
        const bool unwraps = result.is_reference() && !call.has(kByReference);
        slot_at(frame.caller, call.result).initialize(unwraps ? result.deref() : std::move(result));
    }
    result = nullptr;
    return finish_return(frame, 0);
}

const Instruction* finish_return(Frame& frame, uint32_t first_variable) noexcept {
    const bool is_entry = (frame.flags & Frame::kEntry) != 0;
    leave_frame(frame, first_variable);
    return is_entry ? &kHalt : next_unless_pending(*core().frame);
}

} // namespace calf

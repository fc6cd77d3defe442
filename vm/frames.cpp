#include "vm/frames.h"

#include <cstddef>
#include <memory>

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
    if ((flags & Frame::kHasExtras) != 0) {
        frame.flags &= ~Frame::kHasExtras;
        if (frame.extras->owns_symbols) delete frame.extras->symbols;
        delete frame.extras;
    }
    if ((flags & Frame::kOwnsThis) != 0) frame.self.as_cell().release();
    if ((flags & Frame::kHasClosure) != 0) frame.closure->release();
    if ((flags & Frame::kMagicCall) != 0) frame.magic_name->release();
}

// Top-level code hands its variables back to the code that included it.
void return_shared_variables(Frame& script, SymbolTable& symbols) {
    symbols.detach(script);
    Frame* includer = script.caller;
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

[[gnu::noinline]] void move_surplus_arguments(Frame& call) {
    const uint32_t declared = call.function->parameter_count;
    ArrayRef surplus = Array::make(call.argument_count - declared);
    for (uint32_t position = declared; position < call.argument_count; ++position) {
        surplus->append(std::move(call.slots()[position]));
    }
    FrameExtras& extras = call.ensure_extras();
    if (extras.arguments) {
        for (const auto [name, value] : *extras.arguments) {
            surplus->set(name, value);
        }
    }
    extras.arguments = std::move(surplus);
}

const Instruction* enter_user_function(Frame& call, bool skips_parameters) {
    const Function& function = *call.function;
    try {
        Machine::prepare(function);
        machine().reserve_stack(reinterpret_cast<const char*>(&call) + function.frame_bytes);
        if (call.argument_count > function.parameter_count) move_surplus_arguments(call);
    } catch (const Unwind&) {
        discard_call(call, call.argument_count);
        throw;
    }
    const Instruction* first =
        enter_directly(call, function, std::min(call.argument_count, function.parameter_count));
    call.pc = skips_parameters ? function.entry : first;
    core().frame = &call;
    return call.pc;
}

} // namespace

void call_builtin(Frame& call, Value& result) {
    Core& engine = core();
    if (!has_plain_arguments(call, *call.function, call.argument_count) ||
        (call.flags & (Frame::kHasExtras | Frame::kDynamic)) != 0) {
        engine.frame = &call;
        check_builtin_call(call);
    }
    // Not `result` itself, which its owner would release a second time.
    alignas(Value) std::byte slot[sizeof(Value)];
    auto& built = reinterpret_cast<Value&>(slot);
    call_checked_builtin(engine, call, *call.function, call.argument_count, built);
    result.set_bits(built);
}

const Instruction* start_call(Frame& call, Value& result) {
    const bool skips_parameters = bind_collected_arguments(call);
    if (call.is_user_code()) return enter_user_function(call, skips_parameters);
    call_builtin(call, result);
    return nullptr;
}

void run_entry_frame(Frame& call) {
    const WaitingReader caller;
    const Instruction* first = nullptr;
    try {
        first = start_call(call, entry_result(call));
    } catch (const Unwind&) {
        if (core().frame == &call) leave_frame(call);
        throw;
    }
    if (first != nullptr) execute(&call, first);
}

const Instruction* enter_script(Frame& frame, const Callable& script, SymbolTable* symbols, uint32_t flags) {
    begin_call(frame, script, 0, flags);
    frame.ensure_extras().unit = script.function->declaration.unit;
    frame.caller = core().frame;
    const Instruction* first = enter_user_function(frame, false);
    if (symbols != nullptr) {
        frame.ensure_extras().symbols = symbols;
        symbols->attach(frame);
    }
    return first;
}

Frame& relocate_call(Frame& call, Frame& generator_frame) {
    auto* moved = reinterpret_cast<Frame*>(generator_frame.extras->stack_top);
    // Field by field: a wider load would have to wait for the stores that have just written them.
    moved->self.set_bits(call.self);
    set_callee(*moved, *call.function, call.argument_count, call.flags);
    moved->closure = call.closure;
    moved->extras = call.extras;
    for (uint32_t position = 0; position < call.argument_count; ++position) {
        moved->slots()[position].set_bits(call.slots()[position]);
    }
    return *moved;
}

void leave_frame(Frame& frame, uint32_t first_variable) noexcept {
    const Machine::StackFloor floor(frame);
    core().frame = frame.caller;
    release_contents(frame, first_variable);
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

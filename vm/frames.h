#pragma once

#include <algorithm>
#include <optional>

#include "runtime/calls/closure.h"
#include "runtime/errors/errors.h"
#include "runtime/values/quiet_release.h"
#include "vm/machine.h"

// The life of a frame: begun by an INIT, filled by SENDs, then entered and left, or discarded.
namespace calf {

// The result of a frame that C++ called.
[[gnu::always_inline]] inline Value& entry_result(Frame& frame) {
    return *(reinterpret_cast<Value*>(&frame) - 1);
}

// Null if a destructor has thrown as that frame was left.
[[gnu::always_inline]] inline Value take_entry_result(Frame& frame) {
    Value result = std::move(entry_result(frame));
    if (is_unwinding()) result.clear();
    return result;
}

[[gnu::always_inline]] inline void set_called_class(Frame& call, const Class* cls) {
    call.self.set_type(Type::Undef);
    call.self.set_raw_pointer(cls);
}

// Takes no count.
[[gnu::always_inline]] inline void set_this(Frame& call, const Object& object) {
    call.self.set_type(Type::Object);
    call.self.set_raw_pointer(&object);
}

[[gnu::always_inline]] inline void set_callee(Frame& call, const Function& function, uint32_t count,
                                              uint32_t flags) {
    call.function = &function;
    call.flags = flags;
    call.argument_count = count;
}

// Writes the header of a call that will get `count` arguments by position.
[[gnu::always_inline]] inline void begin_call(Frame& call, const Callable& callee, uint32_t count,
                                              uint32_t flags = 0) {
    if (callee.this_object) {
        callee.this_object->retain();
        set_this(call, *callee.this_object);
        flags |= Frame::kOwnsThis;
    } else {
        set_called_class(call, callee.called_class);
    }
    if (callee.magic_name) [[unlikely]] {
        call.magic_name = StringRef(callee.magic_name).leak();
        flags |= Frame::kMagicCall;
    } else if (callee.closure) {
        call.closure = ObjectRef(callee.closure).leak();
        flags |= Frame::kHasClosure;
    }
    set_callee(call, *callee.function, count, flags);
}

// For a call whose arguments all stand in their slots.
[[gnu::always_inline]] inline bool can_enter_directly(const Core& engine, Frame& call,
                                                      const Function& function, uint32_t count) {
    return function.entry != nullptr && count <= function.parameter_count &&
           reinterpret_cast<const char*>(&call) + function.frame_bytes <= engine.stack_limit;
}

// Four at a time, which saves branches. Nothing above a new frame's variables is in use yet.
[[gnu::always_inline]] inline void clear_variables(Frame& call, const Function& function, uint32_t count) {
    Value* const end = call.slots() + function.variable_count;
    for (Value* variable = call.slots() + count; variable < end; variable += 4) {
        variable[0].set_type(Type::Undef);
        variable[1].set_type(Type::Undef);
        variable[2].set_type(Type::Undef);
        variable[3].set_type(Type::Undef);
    }
}

// Does the work of up to `count` RECVs, as far as their arguments pass at a glance. Returns what runs next.
[[gnu::always_inline]] inline const Instruction* pass_receives(Frame& call, const Instruction* receive,
                                                               uint32_t count) {
    for (; count != 0; --count, ++receive) {
        const Value& argument = slot_at(&call, receive->op1);
        if ((receive->extended & mask_of(argument.type())) != 0) continue;
        if (!argument.is_object() || &argument.as_object().cls() != receive->cache.cls) break;
    }
    return receive;
}

// `count` parameters have been passed. Returns the first instruction to run.
[[gnu::always_inline]] inline const Instruction* enter_directly(Frame& call, const Function& function,
                                                                uint32_t count) {
    clear_variables(call, function, count);
    return pass_receives(call, function.entry, std::min(count, function.leading_receives));
}

// For a call with more arguments than parameters. Makes it Core::frame and returns its first instruction, or
// else declines.
const Instruction* enter_with_surplus(Frame& call);

bool release_crowded_header_quietly(Frame& frame) noexcept;

// For a frame with no extras. Returns false at what could die, and leaves that to leave_frame().
[[gnu::always_inline]] inline bool release_header_quietly(Frame& frame) {
    const uint32_t holds = frame.flags & (Frame::kOwnsThis | Frame::kHasClosure | Frame::kHasSurplus);
    if (holds == 0) return true;
    if (holds != Frame::kOwnsThis && holds != Frame::kHasClosure) [[unlikely]] {
        return release_crowded_header_quietly(frame);
    }
    const HeapCell& held = holds == Frame::kOwnsThis ? frame.self.as_cell() : *frame.closure;
    if (!held.is_shared()) return false;
    held.drop_shared_count();
    return true;
}

// Lets go of the first `count` variables and of the header, as far as no destructor can notice. If it has to
// stop, it returns how many variables are gone.
[[gnu::always_inline]] inline std::optional<uint32_t> release_frame_quietly(Frame& frame, uint32_t count) {
    const uint32_t released = release_quietly(frame.slots(), count);
    if (released != count || !release_header_quietly(frame)) [[unlikely]] {
        return released;
    }
    return std::nullopt;
}

// The static and captured variables of the running function or closure.
inline std::vector<Value>& statics_of(const Frame& frame) {
    if ((frame.flags & Frame::kHasClosure) == 0) return frame.function->statics;
    Closure& closure = frame.closure->native<Closure>();
    return closure.is_from_callable ? frame.function->statics : closure.variables;
}

// Starts any call whose caller is set. For user code, makes it Core::frame and returns its first
// instruction. A built-in is run, its frame is left, and null is returned.
const Instruction* start_call(Frame& call, Value& result);
// Runs a call marked kEntry to its end, as Callable::attempt() does.
Value run_entry_frame(Frame& call);
// Runs a built-in whose arguments stand in their slots, and leaves its frame. `result` holds nothing yet.
void call_builtin(Frame& call, Value& result);

// The unit's top level, with the class and $this of the frame that includes it, if any.
Callable script_within(const Frame* includer, const Unit& unit);
// Makes `frame` Core::frame, running top-level code on `symbols`, or on variables of its own if that is null.
const Instruction* enter_script(Frame& frame, const Callable& script, SymbolTable* symbols, uint32_t flags);

// Copies a call from a generator's frame, which has no room for the callee, to the top of the stack.
Frame& relocate_call(Frame& call, Frame& generator_frame);

// Frees what the frame holds, from `first_variable` on. Its caller becomes Core::frame first, as in PHP.
void leave_frame(Frame& frame, uint32_t first_variable = 0) noexcept;
// The same for a built-in's, of which the first `released` arguments are gone.
void leave_builtin(Frame& call, uint32_t released) noexcept;
// The same for a frame that is not running, and that is not on the stack.
void release_frame(Frame& frame) noexcept;
// Frees a call that has not started, and that has `sent` arguments in their slots.
void discard_call(Frame& call, uint32_t sent) noexcept;

// As call_builtin(), where it has `count` arguments, which are the right ones, and is not called dynamically.
// The built-in builds its value in `result`, so a throw can leave one there that has been released.
[[gnu::always_inline]] inline void call_checked_builtin(Core& engine, Frame& call, const Function& builtin,
                                                        uint32_t count, Value& result) {
    engine.set_frame(&call);
    engine.start_reader();
    // The declaration keeps the defaults alive, so they need no counts.
    for (uint32_t position = count; position < builtin.parameter_count; ++position) {
        call.slots()[position].set_bits(builtin.declaration.parameters[position].default_value);
    }
    new (&result) Value(builtin.native(call));
    const uint32_t released = release_quietly(call.slots(), count);
    engine.set_frame(call.caller);
    if (released != count || call.flags != 0) [[unlikely]] {
        leave_builtin(call, released);
    }
}

// Shows the collector the counts that a header holds.
void visit_header(Frame& frame, ChildVisitor& visitor);
// The same for all of a function's frame that has stopped at its pc.
void visit_frame(Frame& frame, ChildVisitor& visitor);

// Ends a function: hands `result` to the caller, leaves the frame, and returns the instruction to go on at
// in what is then Core::frame.
const Instruction* return_from(Frame& frame, Value result) noexcept;
// The second half of that, when the result is already in place.
const Instruction* finish_return(Frame& frame, uint32_t first_variable) noexcept;

} // namespace calf

#include "vm/machine.h"

#include <algorithm>
#include <utility>

#include "runtime/binding/function_table.h"
#include "runtime/errors/errors.h"
#include "runtime/model/symbol_table.h"
#include "runtime/values/readers.h"
#include "vm/arguments.h"
#include "vm/code.h"
#include "vm/dispatch/dispatch.h"
#include "vm/frames.h"
#include "vm/unwinder.h"

namespace calf {
namespace {

// A built-in's defaults may follow the arguments that its caller made room for.
constexpr uint32_t kSlackSlots = 16;

constexpr size_t kSiteTableBytes = sizeof(Machine::RememberedSite) << Machine::kRememberedSiteBits;

// One step more than Core::stack_limit says is always there.
constexpr size_t region_bytes_for(size_t stack_bytes) {
    return kSiteTableBytes + stack_bytes + Machine::kStackStep;
}

Value* end_of(Frame& frame) {
    const FrameExtras* extras = frame.find_extras();
    if (extras != nullptr && extras->generator != nullptr) return extras->stack_top;
    if (!frame.is_user_code()) return frame.slots() + frame.argument_count + kSlackSlots;
    return &slot_at(&frame, static_cast<int32_t>(frame.function->frame_bytes)) + kSlackSlots;
}

// An entry frame returns into the slot beneath it.
Frame& entry_frame_at(Value* top) {
    return *reinterpret_cast<Frame*>(top + 1);
}

// Whether each argument that is taken by reference is one already.
bool has_its_references(const Function& function, std::span<const Value> arguments) {
    if (function.reference_mask == 0) return true;
    for (uint32_t position = 0; position < arguments.size(); ++position) {
        if (function.takes_by_reference(position) && !arguments[position].is_binding()) return false;
    }
    return true;
}

// Moves the `arguments` into a call that has not started, and then copies the `rest`, none of which is taken
// by reference.
void send_arguments(Frame& call, std::span<Value> arguments, std::span<const Value> rest) {
    Value* slot = call.slots();
    for (Value& argument : arguments) {
        const bool stays_whole =
            !argument.is_reference() || call.function->takes_by_reference(slot - call.slots());
        slot++->initialize(stays_whole ? std::move(argument) : Value(argument.deref()));
    }
    for (const Value& argument : rest) {
        slot++->initialize(argument.deref());
    }
}

// Returns whether that reached kHalt.
[[gnu::always_inline]] inline bool dispatch_and_catch(Frame* frame, const Instruction* pc) {
    try {
        return dispatch(frame, pc);
    } catch (const Unwind&) {
        return false; // What was thrown is in the Core.
    }
}

[[gnu::noinline]] bool unwind_and_execute() {
    while (const Instruction* handler = unwind()) {
        if (dispatch_and_catch(core().frame, handler)) return true;
    }
    return false;
}

uint32_t count_unchecked_parameters(const Function& function) {
    uint32_t count = 0;
    while (count < function.leading_receives &&
           function.parameter_at(count)->type.plain_mask() == may_be::kAny) {
        ++count;
    }
    return count;
}

} // namespace

Machine::Machine(int32_t hot_call_count)
    : hot_call_count(hot_call_count), region_(region_bytes_for(kStackStep)) {
    remembered_sites = reinterpret_cast<RememberedSite*>(region_.start());
    char* start = region_.start() + kSiteTableBytes;
    stack_ = {start, region_.largest_size() - kSiteTableBytes, reinterpret_cast<Value*>(start)};
    core().stack_limit = start + kStackStep;
}

[[gnu::noinline]] void Machine::grow_stack(const char* end) {
    const size_t size = (end - stack_.start) / kStackStep * kStackStep + kStackStep;
    if (size + kStackStep > stack_.largest_size || size + heap().used() > heap().limit()) {
        raise_memory_limit(std::min(heap().limit(), stack_.largest_size), kStackStep, current_location());
    }
    if (core().fiber == nullptr && !region_.grow_to(region_bytes_for(size))) {
        fatal_error("Out of memory (allocated {} bytes) (tried to allocate {} bytes)", heap().used() + size,
                    kStackStep);
    }
    core().stack_limit = stack_.start + size;
}

void Machine::forget_freed_code() {
    if (std::exchange(has_remembered_sites, false))
        std::fill_n(remembered_sites, size_t{1} << kRememberedSiteBits, RememberedSite{});
}

Value* Machine::stack_top() const {
    Frame* frame = core().frame;
    Value* end = frame != nullptr ? end_of(*frame) : nullptr;
    return end > stack_.floor ? end : stack_.floor;
}

Machine::StackFloor::StackFloor(Frame& leaving) : previous_(machine().stack_.floor) {
    machine().stack_.floor = std::max(previous_, end_of(leaving));
}

Machine::StackFloor::~StackFloor() {
    machine().stack_.floor = previous_;
}

[[gnu::noinline]] void Machine::install_code(const Function& function) {
    install_code(function, std::make_unique<Code>(function, runtime().loader->prepare(function)));
}

void Machine::install_code(const Function& function, std::unique_ptr<Code> code) {
    function.variable_count = static_cast<uint32_t>(code->bytecode.variables.size());
    // Discarded code may still be running, and need more.
    function.frame_bytes = std::max<uint32_t>(function.frame_bytes, slot_offset(code->bytecode.slot_count));
    function.leading_receives = code->leading_receives();
    function.unchecked_parameters = count_unchecked_parameters(function);
    function.entry = code->instruction_for(0);
    code->discarded.reset(static_cast<const Code*>(function.executable.release()));
    function.executable = std::move(code);
}

Frame* Machine::place_call(const Callable& callee, uint32_t count) {
    check_native_stack();
    const Function& function = *callee.function;
    if (function.is_builtin() || callee.magic_name) return nullptr;
    prepare(function);
    Frame& frame = entry_frame_at(stack_top() + (count - std::min(count, function.parameter_count)));
    reserve_stack(reinterpret_cast<const char*>(&frame) + function.frame_bytes);
    return &frame;
}

[[gnu::flatten]] Value Machine::run_placed_call(Frame& frame, const Callable& callee, uint32_t count) {
    const Function& function = *callee.function;
    const uint32_t surplus = count > function.parameter_count ? uint32_t{Frame::kHasSurplus} : 0;
    begin_call(frame, callee, count, Frame::kEntry | Frame::kDynamic | surplus);
    frame.caller = core().frame;
    const Instruction* first = enter_directly(frame, function, std::min(count, function.parameter_count));
    core().set_frame(&frame);
    return execute(&frame, first) ? take_entry_result(frame) : Value();
}

[[gnu::flatten]] Value Machine::call(const Callable& callee, std::span<Value> arguments, const Array* more) {
    check_pending();
    const auto count = static_cast<uint32_t>(arguments.size());
    Frame* frame = place_call(callee, count);
    if (frame == nullptr || more != nullptr || !has_its_references(*callee.function, arguments))
        return call_with_binding(callee, arguments, more);
    for (uint32_t position = 0; position < count; ++position) {
        frame->pass(*callee.function, position, count, std::move(arguments[position]));
    }
    return run_placed_call(*frame, callee, count);
}

[[gnu::noinline]] Value Machine::call_with_binding(const Callable& callee, std::span<Value> arguments,
                                                   const Array* more) {
    Frame& frame = entry_frame_at(stack_top());
    const Function& function = *callee.function;
    const std::span<const Value> rest = more != nullptr && more->is_dense()
                                            ? std::span(more->packed_values(), more->size())
                                            : std::span<Value>();
    const auto count = static_cast<uint32_t>(arguments.size() + rest.size());
    reserve_stack(frame.slots() + count);

    const bool binds_plainly = more == nullptr ? has_its_references(function, arguments)
                                               : more->is_dense() && function.reference_mask == 0;
    const bool is_plain = binds_plainly && !callee.magic_name;
    if (is_plain) {
        begin_call(frame, callee, count, Frame::kEntry | Frame::kDynamic);
        send_arguments(frame, arguments, rest);
    } else {
        ArrayRef collected = collect_callback_arguments(callee, arguments, more);
        begin_call(frame, callee, 0, Frame::kEntry | Frame::kDynamic);
        frame.ensure_extras().arguments = std::move(collected);
    }

    frame.caller = core().frame;
    return run_entry_frame(frame);
}

Value Machine::run_script(const Callable& script, SymbolTable* symbols) {
    check_pending(); // An error handler may have thrown as the script was compiled.
    Frame& frame = entry_frame_at(stack_top());
    const bool has_returned = execute(&frame, enter_script(frame, script, symbols, Frame::kEntry));
    Value result = has_returned ? take_entry_result(frame) : Value();
    check_pending();
    return result;
}

Value Machine::run(const Unit& unit) {
    return run_script(script_within(nullptr, unit), runtime().globals.get());
}

Value Machine::run_within(Frame& caller, const Unit& unit) {
    return run_script(script_within(&caller, unit), &SymbolTable::of(caller));
}

Value Machine::run_isolated(const Unit& unit) {
    return run_script(script_within(nullptr, unit), nullptr);
}

bool execute(Frame* frame, const Instruction* pc) {
    const WaitingReader caller;
    return dispatch_and_catch(frame, pc) || unwind_and_execute();
}

} // namespace calf

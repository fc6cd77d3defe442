#include "runtime/traces/traces.h"

#include "runtime/model/class.h"
#include "runtime/model/frame.h"
#include "runtime/model/runtime.h"
#include "runtime/traces/call_record.h"

namespace calf {
namespace {

bool is_constant_expression(const Frame& frame) {
    return frame.function->declaration.kind == FunctionDeclaration::Kind::Thunk;
}

// Until it has warned of its own call, a function has not begun.
bool is_announcing(const Frame& frame) {
    return frame.function->declaration.annotations != nullptr && frame.is_user_code() &&
           frame.current_head().opcode == Opcode::ANNOUNCE_CALL;
}

bool is_lone_constant(const Frame& thunk) {
    constexpr uint32_t kFetchAndReturn = 2;
    return thunk.current_head().opcode == Opcode::FETCH_CONSTANT &&
           thunk.function->executable->bytecode.packed_ops.size() <= kFetchAndReturn;
}

// A constant expression is reported where it is used, unless it is a class's and more than a constant's name.
bool is_reported_in_place(const Frame& frame) {
    if (!frame.is_user_code() || is_announcing(frame)) return false;
    if (!is_constant_expression(frame)) return true;
    return frame.function->scope != nullptr && !is_lone_constant(frame);
}

Object* previous_of(const Object& throwable) {
    const Value& previous = throwable_slot(throwable, ThrowableSlot::Previous).deref();
    return previous.is_object() ? &previous.as_object() : nullptr;
}

// The end of the chain that starts at `throwable`; null if a script has tied it into a loop.
Object* last_in_chain(Object& throwable) {
    Object* last = &throwable;
    for (uint32_t steps = runtime().objects.end_id(); steps > 0; --steps) {
        Object* previous = previous_of(*last);
        if (previous == nullptr) return last;
        last = previous;
    }
    return nullptr;
}

} // namespace

const Frame* visible_frame(const Frame* frame) {
    while (frame != nullptr && (is_constant_expression(*frame) || is_announcing(*frame))) {
        frame = frame->caller;
    }
    return frame;
}

ArrayRef capture_trace(TraceOptions options) {
    return CallRecord(options).to_array();
}

void expand_trace(const Object& object) {
    if (!object.cls().is_throwable) return;
    Value& trace = throwable_slot(object, ThrowableSlot::Trace);
    if (trace.type() == Type::Internal) trace = trace.as<CallRecord>().to_array();
}

void initialize_throwable(Object& throwable) {
    const TraceOptions options{.with_arguments = !runtime().settings.exception_ignore_args};
    throwable_slot(throwable, ThrowableSlot::Trace) = make_cell<CallRecord>(options);
    if (const Frame* frame = visible_user_frame()) {
        throwable_slot(throwable, ThrowableSlot::File) = frame->file();
        throwable_slot(throwable, ThrowableSlot::Line) = frame->line();
    } else {
        set_throwable_location(throwable, {"[no active file]", 0});
    }
}

const Frame* visible_user_frame() {
    const Frame* frame = core().frame;
    while (frame != nullptr && !is_reported_in_place(*frame)) {
        frame = frame->caller;
    }
    return frame;
}

void set_throwable_location(Object& throwable, SourceLocation location) {
    throwable_slot(throwable, ThrowableSlot::File) = location.file;
    throwable_slot(throwable, ThrowableSlot::Line) = location.line;
}

void chain_previous(Object& throwable, ObjectRef previous) noexcept {
    // What unwinds a dropped fiber is no exception to a script.
    if (!throwable.cls().is_throwable || !previous->cls().is_throwable) return;
    // Two chains that share any link share their last one.
    Object* last = last_in_chain(throwable);
    if (last == nullptr || last == last_in_chain(*previous)) return;
    throwable_slot(*last, ThrowableSlot::Previous) = std::move(previous);
}

} // namespace calf

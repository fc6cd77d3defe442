#pragma once

#include <cstdint>
#include <string>

#include "runtime/errors/errors.h"
#include "runtime/values/object.h"

namespace calf {

struct TraceOptions {
    bool with_arguments = true;
    bool with_objects = false;
    bool skips_running_frame = false; // So that debug_backtrace() leaves itself out.
    int64_t limit = 0;                // The most entries; 0 for all.
};

// `frame`, or its nearest caller that is not a constant expression's. May be null.
const Frame* visible_frame(const Frame* frame);
// The frame of user code whose file and line an error gets, or null.
const Frame* visible_user_frame();

// The calls in progress, innermost first, as debug_backtrace() gives them.
ArrayRef capture_trace(TraceOptions options);
// The slots of the properties that Exception and Error both declare, in this order.
enum class ThrowableSlot : uint8_t { Message, Text, Code, File, Line, Trace, Previous };

inline Value& throwable_slot(const Object& throwable, ThrowableSlot slot) {
    return throwable.slots()[static_cast<size_t>(slot)];
}

// Gives a new exception the current file, line and trace.
void initialize_throwable(Object& throwable);
// An exception's trace slot holds a CallRecord until this makes an array of it. Code that reads the slots of
// any object whatever their visibility calls this first.
void expand_trace(const Object& object);
void set_throwable_location(Object& throwable, SourceLocation location);
// Makes `previous` the last of the chain that starts at `throwable`, unless that would close a cycle.
void chain_previous(Object& throwable, ObjectRef previous) noexcept;

} // namespace calf

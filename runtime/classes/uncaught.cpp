#include "runtime/classes/uncaught.h"

#include "runtime/operations/conversions.h"
#include "runtime/traces/traces.h"

namespace calf {
namespace {

ObjectRef take_exception_or_unwind() {
    ObjectRef exception = take_pending_exception();
    if (!exception) throw Unwind{};
    return exception;
}

} // namespace

void fail_on_pending_exception(std::string_view activity, SourceLocation location) {
    const StringRef description = to_string(take_exception_or_unwind());
    raise_fatal(Severity::Error, fmt::format("{}: Uncaught {}", activity, *description), location);
}

void warn_of_pending_exception() {
    const ObjectRef exception = take_exception_or_unwind();
    const StringRef description = to_string(exception);
    const StringRef file = to_string(throwable_slot(*exception, ThrowableSlot::File));
    const auto line = static_cast<uint32_t>(to_int(throwable_slot(*exception, ThrowableSlot::Line)));
    report_at(Severity::CompileWarning, fmt::format("Uncaught {}\n  thrown", *description), {*file, line});
}

} // namespace calf

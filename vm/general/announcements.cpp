// What #[Deprecated] and #[NoDiscard] do when their function is called.

#include "runtime/classes/deprecations.h"
#include "vm/general/handlers.h"

namespace calf::general {
namespace {

// The name that __call() or __callStatic() stands in for.
StringRef magic_name_of(const Frame& frame) {
    const Class* scope = frame.function->scope;
    const bool is_magic = scope != nullptr &&
                          (frame.function == scope->magic.call || frame.function == scope->magic.call_static);
    return is_magic && frame.slots()[0].is_string() ? StringRef(frame.slots()[0].as_string()) : StringRef();
}

} // namespace

void announce_call(Step& step) {
    const Frame& frame = step.frame;
    const StringRef magic_name = magic_name_of(frame);
    warn_of_deprecated_call(*frame.function, magic_name.get());
    if (step.op.extended != 0 && is_result_discarded(frame))
        warn_of_discarded_result(*frame.function, magic_name.get());
}

} // namespace calf::general

#include "runtime/model/frame.h"

#include <algorithm>

namespace calf {

FrameExtras& Frame::ensure_extras() {
    if ((flags & kHasExtras) == 0) {
        extras = new FrameExtras();
        flags |= kHasExtras;
    }
    return *extras;
}

ArrayRef Frame::arguments() const {
    const Array* rest = surplus_arguments();
    const uint32_t in_slots =
        is_user_code() ? std::min(argument_count, function->parameter_count) : argument_count;
    if (in_slots == 0 && rest == nullptr) return Array::empty();

    ArrayRef list = Array::make(argument_count);
    for (uint32_t position = 0; position < in_slots; ++position) {
        const Value& argument = slots()[position];
        list->append(argument.is_undef() ? Value() : argument);
    }
    if (rest == nullptr) return list;
    for (const auto [key, argument] : *rest) {
        if (key.is_int()) {
            list->append(argument);
        } else {
            list->set(key, argument);
        }
    }
    return list;
}

Frame* user_frame() {
    Frame* frame = core().frame;
    while (frame != nullptr && !frame->is_user_code()) {
        frame = frame->caller;
    }
    return frame;
}

const Class* calling_scope() {
    for (const Frame* frame = core().frame; frame != nullptr; frame = frame->caller) {
        if (frame->is_user_code() || frame->function->scope != nullptr) return frame->function->scope;
    }
    return nullptr;
}

bool caller_is_strict() {
    const Frame* caller = core().frame != nullptr ? core().frame->caller : nullptr;
    return caller != nullptr && caller->function->declaration.strict_types;
}

} // namespace calf

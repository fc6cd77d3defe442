#include "runtime/model/frame.h"

namespace calf {

FrameExtras& Frame::ensure_extras() {
    if ((flags & kHasExtras) == 0) {
        extras = new FrameExtras();
        flags |= kHasExtras;
    }
    return *extras;
}

ArrayRef Frame::arguments() const {
    const Array* named = named_arguments();
    if (argument_count == 0 && named == nullptr) return Array::empty();

    ArrayRef list = Array::make(argument_count);
    const std::span<const Value> surplus = surplus_arguments();
    Array& elements = *list;
    const size_t in_slots = argument_count - surplus.size();
    for (size_t position = 0; position < argument_count; ++position) {
        const Value& argument = position < in_slots ? slots()[position] : surplus[position - in_slots];
        elements.note_stored(argument);
        elements.claim_last().initialize(argument.is_undef() ? Value() : argument);
    }
    if (named == nullptr) return list;
    for (const auto [name, argument] : *named) {
        list->set(name, argument);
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

// `...` on either side of a call.

#include <algorithm>

#include "vm/fast/returns.h"
#include "vm/fast/sends.h"

namespace calf::fast {

bool unpack_into_slots(Frame* frame, const Instruction& op) {
    const Registers r{frame, &op};
    const auto source = op1<kAnyShapes>(r);
    Frame& call = *call_at(frame, op.op3);
    const Instruction& next = (&op)[1];
    if (next.opcode != Opcode::DO_FCALL || next.op1 != op.op3 || frame->function->declaration.is_generator)
        return false;
    if (!source.get().is_array() || call.function->reference_mask != 0 || call.find_extras() != nullptr)
        return false;
    const Array& list = source.get().peek_array();
    Value* slot = call.slots() + call.argument_count;
    if (!list.is_dense() || list.is_outdated() ||
        reinterpret_cast<char*>(slot + list.size()) > r.engine.stack_limit)
        return false;
    // The slots will keep its elements alive, but not what an older version of it holds.
    if (!source.drops_quietly() && !list.is_exclusive()) return false;

    for (const Value& element : std::span(list.packed_values(), list.size())) {
        copy_to(*slot++, element.deref());
    }
    call.argument_count += list.size();
    source.drop();
    return true;
}

bool receive_variadic(Frame* frame, const Instruction& op) {
    const Registers r{frame, &op};
    const std::span<Value> surplus = frame->surplus_arguments();
    const auto passes = [&](const Value& argument) { return has_declared_type(r, argument.deref()); };
    if (frame->find_extras() != nullptr || !std::ranges::all_of(surplus, passes)) return false;
    ArrayRef list = surplus.empty() ? Array::empty() : Array::make(surplus.size());
    for (const Value& argument : surplus) {
        list.get()->note_stored(argument);
        copy_to(list.get()->claim_last(), argument);
    }
    r.slot(op.op1).initialize(std::move(list));
    return true;
}

} // namespace calf::fast

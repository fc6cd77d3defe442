#include "runtime/moves/reuse.h"

#include <algorithm>

#include "runtime/moves/flags.h"
#include "runtime/moves/hand_over.h"
#include "runtime/moves/observers.h"
#include "runtime/moves/overwrites.h"
#include "runtime/moves/safety_net.h"

namespace calf {
namespace {

bool holds_identity(const Value& value) {
    return value.is_counted() && may_hold_identity(value.as_cell());
}

// What the built-in drops is freed as it returns, before its result is stored.
bool may_run_destructor(std::span<const Value> arguments) {
    return std::any_of(arguments.begin(), arguments.end(), holds_identity) &&
           Observers::current().has_any(Observers::kCodeOnFree);
}

bool vacate_overwritten(Frame& frame, const HeapCell& old) {
    const Observers& observers = Observers::current();
    const SafetyNet* net = observers.safety_net;
    // The memory limit waits for a loan, so past the limit no new one may start.
    if (!observers.allows_moves || (net != nullptr && !net->has_room_for(0))) return false;
    Value* place = find_overwrite(frame, old).place;
    if (place == nullptr) return false;
    net != nullptr ? net->lend(*place) : vacate(*place);
    return true;
}

} // namespace

bool claim_shared_argument(const HeapCell& argument, Elements elements) {
    constexpr uint32_t kRefSlotAndPlace = 3;
    Frame* call = core().frame;
    if (argument.refcount != kRefSlotAndPlace || call == nullptr || call->is_user_code()) return false;

    const std::span<Value> arguments(call->slots(), call->argument_count);
    const auto slot = std::find_if(arguments.begin(), arguments.end(),
                                   [&](const Value& value) { return holds(value, argument); });
    if (slot == arguments.end() || !is_worth_moving(*slot)) return false;
    if ((call->flags & Frame::kEntry) != 0 || !has_trait(call->caller->current_op().opcode, trait::MakesCall))
        return false;
    if (elements == Elements::MayBeDropped && may_run_destructor(arguments)) return false;
    if (!vacate_overwritten(*call->caller, argument)) return false;
    vacate(*slot);
    return true;
}

bool claim_operand(Frame& frame, const HeapCell& operand) {
    if (operand.refcount != 2) return !operand.is_shared();
    if (operand.type == Type::Array && static_cast<const Array&>(operand).has_cursors()) return false;
    if (vacate_overwritten(frame, operand)) return true;
    const Op& op = frame.current_op();
    if (!op.is_last_use || !op.op1.is_variable() || !holds(frame.slots()[op.op1.index], operand))
        return false;
    return give_up_dead_variable(frame, op.op1.index) && !operand.is_shared();
}

bool unpacks_to_itself(const Array& array) {
    return !array.is_empty() && array.has_sequential_indexes() && !array.has_cursors() &&
           array.pointer() == array.first_position() && (array.is_packed() || array.next_index() != 0);
}

} // namespace calf

#include "runtime/moves/hand_over.h"

#include "runtime/model/runtime.h"
#include "runtime/moves/flags.h"
#include "runtime/moves/keeping.h"
#include "runtime/moves/observers.h"
#include "runtime/moves/overwrites.h"
#include "runtime/moves/safety_net.h"

namespace calf {
namespace {

using enum Observers::Kind;

constexpr int kMostCallersSearched = 64;

// Whether a catch or finally block could run while an exception leaves this frame.
bool may_be_caught(const Frame* frame) {
    for (int depth = 0; frame != nullptr; frame = frame->caller, ++depth) {
        if (depth == kMostCallersSearched) return true;
        if (frame->is_user_code() && frame->current_op().handler != kNoHandler) return true;
    }
    return false;
}

// Top-level code that a function included shares that function's variables.
bool runs_in_global_scope(const Frame* frame) {
    while (frame != nullptr && frame->is_script()) {
        frame = frame->caller;
    }
    return frame == nullptr;
}

bool is_parameter(const Frame& frame, uint32_t variable) {
    return variable < frame.function->parameter_count;
}

// A trace prints "Array", or the start of a string.
void leave_stand_in(Value& parameter) {
    if (!parameter.is_string()) return vacate(parameter);
    const auto shown = static_cast<size_t>(runtime().settings.get_int("zend.exception_string_param_max_len"));
    if (parameter.as_string().size() > 2 * shown)
        parameter = parameter.as_string().view().substr(0, shown + 1);
}

// The net that guards this frame's variables, if any.
SafetyNet* safety_net_under(const Frame& frame) {
    return frame.is_script() ? SafetyNet::current() : nullptr;
}

// `place` is the variable, or an element inside it.
void empty_place(Frame& frame, uint32_t variable, Value& place) {
    const Value& whole = frame.slots()[variable];
    if (SafetyNet* net = safety_net_under(frame)) {
        net->vacate_global(*frame.function->executable->bytecode.variables[variable], whole, place);
    } else if (&place == &whole && is_parameter(frame, variable)) {
        leave_stand_in(place);
    } else {
        vacate(place);
    }
}

bool lifetimes_are_unseen() {
    return !Observers::current().has_any(kCodeOnFree | kLifetimes | kLoading);
}

// A backup keeps objects alive.
bool backup_would_be_seen(const Frame& frame, uint32_t variable) {
    return safety_net_under(frame) != nullptr && may_hold_identity(frame.slots()[variable].as_cell()) &&
           !lifetimes_are_unseen();
}

class CallHandOver {
public:
    CallHandOver(Frame& caller, const Function& callee, std::span<const Value> arguments)
        : caller_(caller), op_(caller.current_op()), callee_(callee), arguments_(arguments) {}

    void run() {
        // A loan needs no backup.
        if (callee_.is_builtin() && safety_net_under(caller_) != nullptr) return;
        give_up_dead_variables();
        // A built-in claims an overwritten place itself, once it has checked its arguments.
        if (callee_.is_builtin() || op_.handler != kNoHandler) return;
        for (uint32_t position = 0; position < arguments_.size(); ++position) {
            if (is_worth_handing_over(arguments_[position])) give_up_overwritten_place(position);
        }
    }

private:
    void give_up_dead_variables() {
        const Op* first = caller_.function->executable->bytecode.ops.data();
        for (const Op* op = &op_; op != first && op->result != op_.op1 && op->op2 != op_.op1; --op) {
            if (!sends_variable(op->opcode) || !op->is_last_use || op->op3 != op_.op1) continue;
            if (is_worth_handing_over(caller_.slots()[op->op1.index]))
                give_up_dead_variable(caller_, op->op1.index);
        }
    }

    void give_up_overwritten_place(uint32_t position) {
        const HeapCell& old = arguments_[position].as_cell();
        const Overwrite overwrite = find_overwrite(caller_, old);
        if (overwrite.place == nullptr || overwrite.uses_reference || overwrite.is_extended ||
            !is_unseen(overwrite))
            return;
        if (may_hold_identity(old) && !lifetimes_are_unseen() &&
            !returns_every_element(callee_, arguments_.data(), static_cast<uint32_t>(arguments_.size()),
                                   position)) {
            return;
        }
        if (overwrite.root == Overwrite::Root::Variable) {
            if (!backup_would_be_seen(caller_, overwrite.variable))
                empty_place(caller_, overwrite.variable, *overwrite.place);
        } else {
            vacate(*overwrite.place);
        }
    }

    bool is_unseen(const Overwrite& overwrite) const {
        Observers& observers = Observers::current();
        // The callee may fail, and then the place stays empty: no PHP code may run after that.
        if (op_.is_self_contained && !observers.has_any(kHooks | kCodeOnFree) &&
            observers.safety_net == nullptr && !may_be_caught(&caller_)) {
            return true;
        }
        if (overwrite.root == Overwrite::Root::Property) return false;
        // The callee could change a global that is the element's key.
        if (overwrite.is_element && caller_.is_script() && observers.has_any(kNamedGlobal)) return false;
        return exposure_of(caller_, overwrite.variable) == Exposure::None;
    }

    Frame& caller_;
    const Op& op_;
    const Function& callee_;
    std::span<const Value> arguments_;
};

} // namespace

void hand_over_arguments(Frame& caller, const Function& callee, std::span<const Value> arguments) {
    CallHandOver(caller, callee, arguments).run();
}

Exposure exposure_of(const Frame& frame, uint32_t variable) {
    if (is_parameter(frame, variable)) {
        return Observers::current().has_any(kTraceArguments) ? Exposure::Trace : Exposure::None;
    }
    if (!frame.is_script()) return Exposure::None;
    Observers& observers = Observers::current();
    const String& name = *frame.function->executable->bytecode.variables[variable];
    const bool is_hidden = !observers.sees_global(name) && !observers.has_any(kLoadingFunctions) &&
                           runs_in_global_scope(&frame) && !may_be_caught(frame.caller);
    return is_hidden ? Exposure::None : Exposure::Global;
}

bool give_up_dead_variable(Frame& frame, uint32_t variable) {
    if (may_hold_identity(frame.slots()[variable].as_cell()) && !lifetimes_are_unseen()) return false;
    if (exposure_of(frame, variable) != Exposure::None) return false;
    empty_place(frame, variable, frame.slots()[variable]);
    return true;
}

} // namespace calf

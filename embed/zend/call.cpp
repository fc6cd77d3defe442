#include "embed/zend/call.h"

#include <algorithm>
#include <utility>

#include "embed/zend/faces.h"
#include "embed/zend/table.h"
#include "runtime/errors/errors.h"
#include "runtime/model/runtime.h"
#include "runtime/traces/traces.h"

namespace calf::zend {
namespace {

struct Calls {
    Call* current = nullptr;
    uint64_t attempts = 0;
    bool has_bailed_out = false;
};

Calls& calls() {
    return runtime().state<Calls>();
}

// An argument that no one else holds moves into its box. The slot keeps what a trace would show of it.
Value take_argument(Value& slot) {
    constexpr size_t kShownBytes = 16;
    if ((!slot.is_string() && !slot.is_array()) || slot.as_cell().is_shared()) return slot;
    Value stand_in = slot.is_array() ? Value(Array::empty()) : slot.as_string().view().substr(0, kShownBytes);
    return std::exchange(slot, std::move(stand_in));
}

bool may_run_code_when_released(const Value& value) {
    if (!value.is_counted() || value.is_string() || value.as_cell().is_shared()) return false;
    return !value.is_array() || value.peek_array().may_hold_identity();
}

template <typename T>
T take_last(std::vector<T>& items) {
    T last = std::move(items.back());
    items.pop_back();
    return last;
}

} // namespace

Call& Call::current() {
    return *calls().current;
}

bool Call::has_bailed_out() {
    return calls().has_bailed_out;
}

void Call::run(Action body) noexcept {
    const SuspensionBan ban; // C frames cannot be unwound.
    // A free handler may run while the engine unwinds.
    ObjectRef interrupted_exception = take_pending_exception();
    const Unwinding interrupted = std::exchange(core().unwinding, Unwinding::None);
    Call* outer = std::exchange(calls().current, this);
    ++calls().attempts;

    guard(body);
    for (bool is_clean = false; !is_clean;) {
        guard([&] {
            clean_up();
            is_clean = true;
        });
    }

    calls().current = outer;
    core().unwinding = std::max(interrupted, stop_);
    if (interrupted_exception) set_pending_exception(std::move(interrupted_exception));
    if (exception_) set_pending_exception(std::move(exception_));
}

void Call::guard(Action action) noexcept {
    try {
        action();
    } catch (const Unwind&) {
        calls().has_bailed_out = true;
        if (ObjectRef exception = take_pending_exception()) add_exception(std::move(exception));
        stop_ = std::max(stop_, std::exchange(core().unwinding, Unwinding::None));
    }
}

// Each step takes its item off the list first, so that this can go on after a destructor has ended the
// script.
void Call::clean_up() {
    release_arguments();
    for (const auto& [object, table] : std::exchange(property_tables, {})) {
        Table::of(*table).contents(WriteBack::All);
    }
    for (;;) {
        publish_changes();
        if (!seen_boxes_.empty()) {
            settle_seen_box(take_last(seen_boxes_));
        } else if (!temporaries_.empty()) {
            zval* temporary = take_last(temporaries_);
            zval_ptr_dtor(&temporary);
        } else if (!pinned_.empty()) {
            release(take_last(pinned_));
        } else {
            return;
        }
    }
}

void Call::settle_seen_box(uint32_t id) {
    if (Box* box = Box::with_id(id)) box->end_call();
}

zval*& Call::argument(uint32_t position) {
    arguments_.resize(argument_count());
    Argument& argument = arguments_[position];
    if (argument.box != nullptr) return argument.box;
    Value& slot = frame_->slots()[position];
    if (slot.is_reference()) {
        argument.box = argument.link.share(slot.as_reference());
    } else {
        argument.box = Box::make(take_argument(slot)).face();
    }
    return argument.box;
}

Value Call::argument_value(uint32_t position) {
    const Value& slot = frame_->slots()[position];
    const bool is_boxed = position < arguments_.size() && arguments_[position].box != nullptr;
    return is_boxed || slot.is_reference() ? value_of(argument(position)) : slot;
}

void Call::release_arguments() {
    for (Argument& argument : arguments_) {
        if (zval* box = std::exchange(argument.box, nullptr)) zval_ptr_dtor(&box);
        argument.link.cut();
    }
}

zval* Call::lend(Value value) {
    return release_later(Box::make(std::move(value)).face());
}

zval* Call::exception() {
    if (exception_ && exception_box_ == nullptr) exception_box_ = lend(*exception_);
    return exception_box_;
}

void Call::add_exception(ObjectRef exception) {
    if (exception_) chain_previous(*exception, std::move(exception_));
    exception_ = std::move(exception);
    exception_box_ = nullptr;
}

void Call::clear_exception() {
    exception_box_ = nullptr;
    if (exception_) release(std::move(exception_));
}

void run_extension(Action body) {
    Call().run(body);
    check_pending();
}

bool attempt(Action action) {
    publish_changes();
    bool has_succeeded = true;
    try {
        action();
        check_pending();
    } catch (const Unwind&) {
        keep_exception();
        has_succeeded = false;
    }
    ++calls().attempts;
    return has_succeeded;
}

void keep_exception() {
    ObjectRef exception = take_pending_exception();
    if (!exception) throw Unwind{};
    Call::current().add_exception(std::move(exception));
}

uint64_t attempt_count() {
    return calls().attempts;
}

void release(Value value) {
    if (may_run_code_when_released(value)) attempt([&] { value = nullptr; });
}

void release_quietly(Value value) {
    if (may_run_code_when_released(value)) Call::current().pin(std::move(value));
}

} // namespace calf::zend

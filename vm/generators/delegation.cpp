// `yield from`: how a generator takes its values from an array, an iterator or another generator.
#include <algorithm>
#include <utility>

#include "runtime/errors/errors.h"

#include "vm/generators/generator.h"
#include "vm/machine.h"

namespace calf {

void Generator::delegate_to(const Array& elements) {
    elements_ = elements;
    elements_.aux = 0;
}

void Generator::delegate_to(Ref<ObjectIterator> iterator) {
    iterator->rewind();
    elements_ = std::move(iterator);
    elements_.aux = 0;
}

void Generator::delegate_to(Generator& inner) {
    if (inner.is_finished()) {
        throw_error(
            "Generator passed to yield from was aborted without proper return and is unable to continue");
    }
    if (&inner.innermost() == this) throw_error("Impossible to yield from the Generator being currently run");
    inner_ = inner.object();
    is_newly_delegating_ = true;
}

bool Generator::take_delegated_element() {
    if (elements_.is_array()) {
        const Array& array = elements_.as_array();
        const uint32_t position = array.skip_holes(elements_.aux);
        if (position >= array.end_position()) return false;
        elements_.aux = position + 1;
        value_ = array.value_at(position).deref_if_sole();
        key_ = array.key_at(position).to_value();
        return true;
    }
    auto& iterator = elements_.as<ObjectIterator>();
    if (std::exchange(elements_.aux, 1) != 0) iterator.next();
    if (!iterator.valid()) return false;
    value_ = iterator.current();
    key_ = iterator.key();
    return true;
}

bool Generator::step_through_array() {
    if (is_running_ || has_moved_on_in_place_ == true) return false;
    if (!can_yield_quietly() || !dies_quietly(elements_) || elements_.peek_array().is_outdated())
        return false;
    has_moved_on_in_place_.reset();
    is_at_first_yield_ = false;
    if (take_delegated_element()) return true;
    elements_ = nullptr;
    sent_ = nullptr;
    return false;
}

void Generator::drop_ended_links() {
    while (!chain_.empty() && chain_.back()->native<Generator>().has_ended()) {
        const ObjectRef ended = std::move(chain_.back()); // Released once the chain is whole again.
        chain_.pop_back();
    }
}

// Makes each frame's caller the generator that waits for it, so that traces show the chain.
void Generator::link_chain() {
    drop_ended_links();
    linked_by_ = this;
    Frame* waiting = frame_;
    for (const ObjectRef& object : chain_) {
        auto& generator = object->native<Generator>();
        if (generator.is_finished()) break;
        generator.frame_->caller = std::exchange(waiting, generator.frame_);
        generator.linked_by_ = this;
    }
}

// The last generator of the chain that has not ended.
Generator& Generator::innermost() {
    drop_ended_links();
    Generator* last = chain_.empty() ? this : &chain_.back()->native<Generator>();
    while (last->inner_ && !last->inner().has_ended()) {
        Generator& inner = last->inner();
        if (!inner.is_finished()) inner.frame_->caller = last->frame_;
        inner.linked_by_ = last == this ? this : last->linked_by_;
        chain_.push_back(last->inner_);
        last = &inner;
    }
    return *last;
}

std::vector<Frame*> Generator::frames() {
    std::vector<Frame*> found;
    for (const Generator* link = this; link != nullptr && !link->is_finished();) {
        found.push_back(link->frame_);
        link = link->inner_ ? &link->inner() : nullptr;
    }
    std::reverse(found.begin(), found.end());
    return found;
}

// Ends the `yield from` of a generator that has ended. False if that had no return value to give.
bool Generator::take_outcome_of_inner() {
    const ObjectRef ended = std::move(inner_);
    const auto& inner = ended->native<Generator>();
    if (inner.returned_.is_undef()) return false;
    sent_ = inner.returned_;
    value_ = inner.value_;
    return true;
}

// The generator whose value is this one's. One that waits for an aborted generator is told so first.
Generator& Generator::follow_delegation() {
    Generator& last = innermost();
    if (!last.inner_ || last.take_outcome_of_inner() || core().unwinding != Unwinding::None) return last;

    link_chain();
    last.frame_->extras->stack_top = machine().stack_top();
    frame_->caller = core().frame;
    core().set_frame(last.frame_);
    ObjectRef aborted = make_exception("ClosedGeneratorException",
                                       "Generator yielded from aborted, no return value available");
    core().set_frame(frame_->caller);
    set_pending_exception(std::move(aborted));
    resume();
    return current_generator();
}

} // namespace calf

#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "runtime/model/coroutines.h"
#include "runtime/values/quiet_release.h"
#include "vm/instruction.h"

namespace calf {

class Library;

// The state of a Generator object: a frame that lives on the heap, and what it last yielded.
//
// With `yield from`, generators form a chain from the one that is being consumed to the innermost, which is
// the one that runs. Several chains may end in the same generators.
class Generator final : public AbstractGenerator {
public:
    Generator() = default;
    Generator(const Generator&) = delete;
    ~Generator() override;

    // Moves the running frame into a new Generator, and returns that to the frame's caller.
    static const Instruction* create(Frame& frame);
    // Null for any other object or frame.
    static Generator* of(const Object& object);
    static Generator* running_in(const Frame& frame) {
        const FrameExtras* extras = frame.find_extras();
        return extras != nullptr && extras->generator != nullptr ? &extras->generator->native<Generator>()
                                                                 : nullptr;
    }

    // Null for any other iterator.
    static Generator* behind(ObjectIterator& iterator);

    // The methods.
    void rewind();
    bool valid();
    Value current();
    Value key();
    void next();
    Value send(const Value& sent);
    Value throw_into(Object& exception);
    Value get_return();
    ArrayRef debug_info() const;
    // As current(), but a reference stays one.
    Value current_as_yielded();

    // For a foreach: takes the next element of the array that it delegates to, if that is all there is to do.
    bool step_through_array();
    bool delegates_to_array() const { return elements_.is_array(); }
    // A foreach resumes a generator, or the one that it delegates to, with no C++ recursion. This makes that
    // frame Core::frame and returns where it goes on, or else returns null.
    const Instruction* resume_in_place(Frame& consumer);
    // For the foreach, when that has come back: whether the generator returned meanwhile.
    bool has_returned_in_place() {
        return is_finished() && std::exchange(has_moved_on_in_place_, std::nullopt).has_value();
    }
    // If it was resumed in place, it stops running, and the result is the frame of the foreach.
    Frame* end_run_in_place() {
        if (std::exchange(runs_in_place_for_, nullptr) == nullptr) return nullptr;
        is_running_ = false;
        return resumer_;
    }
    bool runs_in_place_for_another() const {
        return runs_in_place_for_ != nullptr && runs_in_place_for_ != this;
    }
    // Where to go when the frame has stopped: back to C++, or to the foreach, whose next() then takes over.
    const Instruction* pause();
    bool has_own_value() const { return !is_finished() && !inner_ && !value_.is_undef(); }
    const Value& yielded_value() const { return value_; }
    const Value& yielded_key() const { return key_; }

    // For the handlers of the generator's own frame.
    bool can_yield_quietly() const { return !is_closing_ && dies_quietly(value_) && dies_quietly(key_); }
    [[gnu::always_inline]] void yield(Value value, const Value* key) {
        if (key != nullptr && key->is_int()) largest_index_ = std::max(largest_index_, key->as_int());
        value_ = std::move(value);
        key_ = key != nullptr ? *key : Value(next_index());
    }
    // Their destructors run before the next ones are read.
    void drop_yielded() {
        value_ = nullptr;
        key_ = nullptr;
    }
    void delegate_to(const Array& elements);
    void delegate_to(Ref<ObjectIterator> iterator);
    void delegate_to(Generator& inner);
    void finish_with(Value returned);
    // Frees the frame's variables. Its temporaries are gone already.
    void finish() noexcept;
    // While a dropped generator runs its finally blocks: enters the next one, or finishes and halts.
    const Instruction* continue_closing();
    bool is_running() const { return is_running_; }
    bool is_closing() const { return is_closing_; }
    // For the suspended fiber on whose C++ stack that count is.
    void visit_resumer_count(ChildVisitor& visitor);

    std::vector<Frame*> frames() override;
    Callable origin() const override { return {.function = function_, .closure = closure_}; }
    void destruct() override;
    void visit_children(ChildVisitor& visitor) override;
    Ref<ObjectIterator> iterate(bool by_reference) override;

private:
    // It wraps around, as in PHP.
    int64_t next_index() {
        return largest_index_ = static_cast<int64_t>(static_cast<uint64_t>(largest_index_) + 1);
    }
    bool is_finished() const { return frame_ == nullptr; }
    // Finished, and past the destructors of its variables too.
    bool has_ended() const { return is_finished() && !is_running_; }
    Generator& inner() const { return inner_->native<Generator>(); }
    void start();
    void resume();
    bool step(Generator& running, ObjectRef& held);
    bool has_moved_on(const Generator& running) const;
    void run(const Instruction* pc, Generator& outermost);
    const Instruction* resumption();
    void free_frame() noexcept;
    bool is_run_by_suspended_fiber() const;

    bool take_delegated_element();
    Generator& innermost();
    Generator& current_generator() { return inner_ ? follow_delegation() : *this; }
    Generator& follow_delegation();
    bool take_outcome_of_inner();
    void drop_ended_links();
    void link_chain();

    const Function* function_ = nullptr;
    ObjectRef closure_;
    Frame* frame_ = nullptr;
    size_t frame_bytes_ = 0;
    Frame* resumer_ = nullptr;               // While it runs.
    ObjectRef* resumer_count_ = nullptr;     // What resume() holds of it, while its chain runs.
    Generator* runs_in_place_for_ = nullptr; // The one that the foreach is over.
    Value value_ = Value::undef();
    Value key_;
    Value returned_ = Value::undef();
    Value sent_; // What the suspended yield will give.
    int64_t largest_index_ = -1;
    bool is_running_ = false;
    std::optional<bool> has_moved_on_in_place_; // Set from a pause() in place until the next().
    bool is_newly_delegating_ = false;          // It takes the value that its inner generator has, if any.
    bool is_at_first_yield_ = false;
    bool is_closing_ = false;

    // What `yield from` is taking elements from: an array, with the position in `aux`, or an iterator.
    Value elements_;
    ObjectRef inner_;
    std::vector<ObjectRef> chain_;         // The generators below this one, as far as they are known.
    const Generator* linked_by_ = nullptr; // The outermost generator, when the frames' callers were last set.
};

void add_generator_builtins(Library& library);

} // namespace calf

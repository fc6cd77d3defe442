#include "vm/generators/generator.h"

#include <algorithm>
#include <cstring>

#include "runtime/classes/class_table.h"
#include "runtime/environment/errors.h"
#include "vm/code.h"
#include "vm/frames.h"
#include "vm/unwinder.h"

namespace calf {
namespace {

struct GeneratorClass {
    const Class& cls = builtin_class("Generator");
};

const Class& generator_class() {
    return runtime().state<GeneratorClass>().cls;
}

class GeneratorIterator final : public ObjectIterator {
public:
    explicit GeneratorIterator(Generator& generator) : object_(generator.object()), generator_(generator) {}

    void rewind() override { generator_.rewind(); }
    bool valid() override { return generator_.valid(); }
    Value current() override { return generator_.current_as_yielded(); }
    Value key() override { return generator_.key(); }
    void next() override { generator_.next(); }
    void visit_children(ChildVisitor& visitor) override { visitor.visit(object_); }

private:
    ObjectRef object_;
    Generator& generator_;
};

} // namespace

const Instruction* Generator::create(Frame& frame) {
    ObjectRef object = Object::make(generator_class());
    auto& generator = object->native<Generator>();
    const Function& function = *frame.function;
    generator.frame_bytes_ = function.frame_bytes;
    generator.frame_ = static_cast<Frame*>(heap().allocate(function.frame_bytes));

    Frame& moved = *generator.frame_;
    std::memcpy(static_cast<void*>(&moved), &frame, sizeof(Frame) + function.variable_count * sizeof(Value));
    if (moved.self.is_object() && (moved.flags & Frame::kOwnsThis) == 0) {
        moved.self.as_cell().retain();
        moved.flags |= Frame::kOwnsThis;
    }
    moved.flags = (moved.flags | Frame::kEntry) & ~Frame::kConstructor;
    moved.ensure_extras().generator = object.get();

    frame.flags &= Frame::kEntry;
    for (Value& variable : std::span(frame.slots(), function.variable_count)) {
        variable.set_type(Type::Undef);
    }
    return return_from(frame, std::move(object));
}

Generator* Generator::of(const Object& object) {
    return &object.cls() == &generator_class() ? &object.native<Generator>() : nullptr;
}

Generator::~Generator() {
    free_frame();
}

void Generator::free_frame() noexcept {
    if (is_finished()) return;
    release_live_temporaries(*frame_, {});
    finish();
}

void Generator::finish() noexcept {
    Frame* frame = std::exchange(frame_, nullptr);
    if (core().frame == frame) core().frame = resumer_;
    release_frame(*frame);
    heap().free(frame, frame_bytes_);
    elements_ = nullptr;
    chain_.clear();
    inner_ = nullptr;
}

void Generator::finish_with(Value returned) {
    returned_ = std::move(returned);
    finish();
}

void Generator::yield(Value value, const Value* key) {
    if (key != nullptr && key->is_int()) largest_index_ = std::max(largest_index_, key->as_int());
    value_ = std::move(value);
    key_ = key != nullptr ? *key : Value(++largest_index_);
}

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
}

// Makes each frame's caller the generator that waits for it, so that traces show the chain.
void Generator::link_chain() {
    Frame* waiting = frame_;
    for (const ObjectRef& object : chain_) {
        auto& generator = object->native<Generator>();
        generator.frame_->caller = std::exchange(waiting, generator.frame_);
        generator.linked_by_ = this;
    }
}

// The last unfinished generator of the chain. If the one that it waited for has ended, it is told how.
Generator& Generator::innermost() {
    while (!chain_.empty() && chain_.back()->native<Generator>().is_finished()) {
        chain_.pop_back();
    }
    Generator* last = chain_.empty() ? this : &chain_.back()->native<Generator>();
    while (last->inner_ && !last->inner().is_finished()) {
        Generator& inner = last->inner();
        inner.frame_->caller = last->frame_;
        inner.linked_by_ = last == this ? this : last->linked_by_;
        chain_.push_back(last->inner_);
        last = &inner;
    }
    if (last->inner_) {
        const ObjectRef ended = std::move(last->inner_);
        const Generator& inner = ended->native<Generator>();
        last->value_ = inner.value_;
        if (inner.returned_value() != nullptr) {
            last->sent_ = inner.returned_;
        } else if (!last->thrown_) {
            last->thrown_ = make_exception("ClosedGeneratorException",
                                           "Generator yielded from aborted, no return value available");
        }
    }
    return *last;
}

// The generator whose value is this one's.
Generator& Generator::current_generator() {
    if (!inner_) return *this;
    Generator& last = innermost();
    if (!last.thrown_ || last.is_running_) return last;
    resume();
    return innermost();
}

bool Generator::take_delegated_element() {
    if (elements_.is_array()) {
        const Array& array = elements_.as_array();
        const uint32_t position = array.skip_holes(elements_.aux);
        if (position >= array.end_position()) return false;
        elements_.aux = position + 1;
        value_ = array.value_at(position);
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

// Runs this generator's frame, at `pc` or else from where it stopped, until it yields or ends.
void Generator::run(const Instruction* pc, Generator& outermost) {
    Core& engine = core();
    resumer_ = engine.frame;
    outermost.frame_->caller = resumer_;
    frame_->extras->stack_top = machine().stack_top();
    machine().reserve_stack(reinterpret_cast<char*>(frame_->extras->stack_top) + frame_bytes_);
    engine.frame = frame_;
    is_running_ = true;
    has_started_ = true;
    try {
        if (pc == nullptr) pc = resumption();
        if (pc != nullptr) execute(frame_, pc);
    } catch (const Unwind&) {
        // It stays pending for the caller.
    }
    is_running_ = false;
    engine.frame = resumer_;
}

// Where the suspended frame goes on. Null if that is at the next delegated element, which is now current.
const Instruction* Generator::resumption() {
    if (elements_.is_counted()) {
        try {
            if (!thrown_ && take_delegated_element()) return nullptr;
        } catch (const Unwind&) {
            // It is thrown at the `yield from`.
        }
        elements_ = nullptr;
        sent_ = nullptr;
    }
    if (thrown_) set_pending_exception(std::move(thrown_));
    Value sent = std::move(sent_);
    if (core().unwinding != Unwinding::None) return &kUnwind;
    if (frame_->pc->has_result()) slot_at(frame_, frame_->pc->result).initialize(std::move(sent));
    return frame_->pc + 1;
}

// Runs the innermost generator once. Returns whether that gave this one a new value, or ended it.
bool Generator::step(Generator& running) {
    if (running.is_running_) throw_error("Cannot resume an already running generator");
    if (running.linked_by_ != this) link_chain();
    linked_by_ = this;
    running.run(nullptr, *this);

    if (running.is_finished()) {
        if (&running == this) return true;
        while (!chain_.empty() && chain_.back()->native<Generator>().is_finished()) {
            chain_.pop_back();
        }
        Generator& waiting = chain_.empty() ? *this : chain_.back()->native<Generator>();
        waiting.thrown_ = take_pending_exception();
        check_pending();
        return false;
    }
    // At a new `yield from`, a generator that has started has its value already; anything else must advance.
    if (running.inner_) return innermost().has_started_;
    return !running.elements_.is_counted() || running.elements_.aux != 0;
}

void Generator::resume() {
    is_at_first_yield_ = false;
    if (is_finished()) return;
    check_native_stack();
    const ObjectRef held = object(); // The frame may drop the last other count.
    while (!step(inner_ ? innermost() : *this)) {
    }
    check_pending();
}

void Generator::start() {
    if (has_started_ || is_finished()) return;
    resume();
    is_at_first_yield_ = true;
}

void Generator::rewind() {
    start();
    if (is_at_first_yield_) return;
    throw_new("Exception", is_finished() ? "Cannot traverse an already closed generator"
                                         : "Cannot rewind a generator that was already run");
}

bool Generator::valid() {
    start();
    current_generator();
    return !is_finished();
}

Value Generator::current_as_yielded() {
    start();
    const Value& value = current_generator().value_;
    return is_finished() || value.is_undef() ? Value() : value;
}

Value Generator::current() {
    return current_as_yielded().deref();
}

Value Generator::key() {
    start();
    const Value& key = current_generator().key_;
    return is_finished() ? Value() : key;
}

void Generator::next() {
    start();
    resume();
}

Value Generator::send(const Value& sent) {
    start();
    if (is_finished()) return {};
    Generator& receiver = current_generator();
    if (!receiver.is_running_ && receiver.frame_->pc->opcode == Opcode::YIELD) receiver.sent_ = sent;
    resume();
    return current();
}

Value Generator::throw_into(Object& exception) {
    start();
    if (is_finished()) throw_object(exception);
    Generator& receiver = current_generator();
    if (receiver.is_running_) set_pending_exception(exception);
    if (!receiver.is_running_) receiver.thrown_ = exception;
    resume();
    return current();
}

Value Generator::get_return() {
    start();
    if (returned_.is_undef())
        throw_new("Exception", "Cannot get return value of a generator that hasn't returned");
    return returned_;
}

const Instruction* Generator::continue_closing() {
    const Code& code = Code::of(*frame_);
    const std::vector<Handler>& handlers = code.bytecode.handlers;
    uint32_t index = code.op_at(frame_->pc).handler;
    while (index != kNoHandler && handlers[index].kind != Handler::Kind::Finally) {
        index = handlers[index].parent;
    }
    if (index == kNoHandler) {
        free_frame();
        return &kHalt;
    }
    release_live_temporaries(*frame_, handlers[index].kept);
    Value& state = code.temporary(*frame_, handlers[index].temporary);
    state.set_type(Type::Null);
    state.aux = kCloseGenerator;
    return code.instruction_for(handlers[index].target);
}

void Generator::destruct() {
    elements_ = nullptr;
    chain_.clear();
    inner_ = nullptr;
    if (is_finished() || is_running_ || frame_->current_op().handler == kNoHandler) return;
    is_closing_ = true;
    const Instruction* finally = continue_closing();
    if (!is_finished()) run(finally, *this);
    check_pending();
}

void Generator::visit_children(ChildVisitor& visitor) {
    for (Value* value : {&value_, &key_, &returned_, &sent_, &elements_}) {
        visitor.visit(*value);
    }
    visitor.visit(thrown_);
    visitor.visit(inner_);
    for (ObjectRef& generator : chain_) {
        visitor.visit(generator);
    }
    // A running frame's pc is stale, and whatever resumed it keeps all of it alive anyway.
    if (is_finished() || is_running_) return;
    for (Value& variable : std::span(frame_->slots(), frame_->function->variable_count)) {
        visitor.visit(variable);
    }
    visit_live_temporaries(*frame_, visitor);
    visit_header(*frame_, visitor);
}

Ref<ObjectIterator> Generator::iterate(bool by_reference) {
    if (is_finished()) throw_new("Exception", "Cannot traverse an already closed generator");
    if (by_reference && !frame_->function->declaration.returns_reference) {
        throw_new("Exception",
                  "You can only iterate a generator by-reference if it declared that it yields by-reference");
    }
    return make_cell<GeneratorIterator>(*this);
}

} // namespace calf

#include "vm/generators/generator.h"

#include <algorithm>
#include <cstring>
#include <typeinfo>

#include "runtime/classes/class_table.h"
#include "runtime/errors/errors.h"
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

    Generator& generator() const { return generator_; }

private:
    ObjectRef object_;
    Generator& generator_;
};

uint32_t enclosing_finally(const Frame& frame) {
    const Code& code = Code::of(frame);
    const std::vector<Handler>& handlers = code.bytecode.handlers;
    uint32_t index = code.head_at(frame.pc).handler;
    while (index != kNoHandler && handlers[index].kind != Handler::Kind::Finally) {
        index = handlers[index].parent;
    }
    return index;
}

size_t bytes_beneath(const Frame& frame) {
    const size_t surplus = frame.surplus_arguments().size();
    return surplus != 0 ? (surplus + 1) * sizeof(Value) : 0;
}

void release_variables(Frame& frame) {
    for (Value& variable : std::span(frame.slots(), frame.function->variable_count)) {
        variable = Value::undef();
    }
}

} // namespace

const Instruction* Generator::create(Frame& frame) {
    ObjectRef object = Object::make(generator_class());
    auto& generator = object->native<Generator>();
    const Function& function = *frame.function;
    generator.function_ = &function;
    if (frame.flags & Frame::kHasClosure) generator.closure_ = *frame.closure;
    generator.frame_bytes_ = function.frame_bytes;
    FrameExtras& extras = frame.ensure_extras();
    const size_t beneath = bytes_beneath(frame);
    auto* block = static_cast<char*>(heap().allocate(beneath + function.frame_bytes));
    std::memcpy(block, reinterpret_cast<const char*>(&frame) - beneath,
                beneath + sizeof(Frame) + function.variable_count * sizeof(Value));
    generator.frame_ = reinterpret_cast<Frame*>(block + beneath);

    Frame& moved = *generator.frame_;
    if (moved.self.is_object() && (moved.flags & Frame::kOwnsThis) == 0) {
        moved.self.as_cell().retain();
        moved.flags |= Frame::kOwnsThis;
    }
    moved.flags = (moved.flags | Frame::kEntry) & ~Frame::kConstructor;
    extras.generator = object.get();

    frame.flags &= Frame::kEntry;
    for (Value& variable : std::span(frame.slots(), function.variable_count)) {
        variable.set_type(Type::Undef);
    }
    return return_from(frame, std::move(object));
}

Generator* Generator::of(const Object& object) {
    return &object.cls() == &generator_class() ? &object.native<Generator>() : nullptr;
}

Generator* Generator::behind(ObjectIterator& iterator) {
    return typeid(iterator) == typeid(GeneratorIterator)
               ? &static_cast<GeneratorIterator&>(iterator).generator()
               : nullptr;
}

Generator::~Generator() {
    free_frame();
    value_ = nullptr; // Before the key, as in PHP.
}

void Generator::free_frame() noexcept {
    if (is_finished()) return;
    release_live_temporaries(*frame_, {});
    finish();
}

void Generator::finish() noexcept {
    Frame* frame = std::exchange(frame_, nullptr);
    if (core().frame == frame) {
        // Destructors run as if called by the generator that waits for this one, if there is one.
        if (frame->caller != resumer_) frame->caller->extras->stack_top = frame->extras->stack_top;
        core().set_frame(frame->caller);
    }
    const size_t beneath = bytes_beneath(*frame);
    release_frame(*frame);
    heap().free(reinterpret_cast<char*>(frame) - beneath, beneath + frame_bytes_);
    elements_ = nullptr;
    chain_.clear();
    inner_ = nullptr;
}

void Generator::finish_with(Value returned) {
    returned_ = std::move(returned);
    finish();
}

// Runs this generator's frame, at `pc` or else from where it stopped, until it yields or ends.
void Generator::run(const Instruction* pc, Generator& outermost) {
    Core& engine = core();
    resumer_ = engine.frame;
    outermost.frame_->caller = resumer_;
    frame_->extras->stack_top = machine().stack_top();
    machine().reserve_stack(reinterpret_cast<char*>(frame_->extras->stack_top) + frame_bytes_);
    engine.set_frame(frame_);
    is_running_ = true;

    try {
        if (pc == nullptr) pc = resumption();
        if (pc != nullptr) execute(frame_, pc);
    } catch (const Unwind&) {
        // It stays pending for the caller.
    }
    is_running_ = false;
    engine.set_frame(resumer_);
}

const Instruction* Generator::resume_in_place(Frame& consumer) {
    Generator& running = chain_.empty() ? *this : chain_.back()->native<Generator>();
    const bool delegates = running.inner_ || running.elements_.is_counted() || running.linked_by_ != this;
    if (delegates || has_moved_on_in_place_.has_value() || is_finished()) return nullptr;
    if (running.is_finished() || running.is_running_ || running.sent_.is_set()) return nullptr;
    Core& engine = core();
    Value* top = machine(engine).stack_top();
    if (reinterpret_cast<char*>(top) + running.frame_bytes_ > engine.stack_limit) return nullptr;

    frame_->caller = running.resumer_ = &consumer;
    Frame& frame = *running.frame_;
    frame.extras->stack_top = top;
    engine.set_frame(&frame);
    running.is_running_ = true;
    running.runs_in_place_for_ = this;
    is_at_first_yield_ = false;
    if (frame.pc->has_result()) slot_at(&frame, frame.pc->result).set_type(Type::Null);
    return frame.pc + 1;
}

const Instruction* Generator::pause() {
    Generator* outermost = runs_in_place_for_;
    if (outermost == nullptr) return &kHalt;
    outermost->has_moved_on_in_place_ = outermost->has_moved_on(*this);
    core().set_frame(end_run_in_place());
    return core().frame->pc;
}

// Where the suspended frame goes on. Null if that is at the next delegated element, which is now current.
const Instruction* Generator::resumption() {
    if (elements_.is_counted()) {
        try {
            if (core().unwinding == Unwinding::None && take_delegated_element()) return nullptr;
        } catch (const Unwind&) {
            // It is thrown at the `yield from`.
        }
        elements_ = nullptr;
        sent_ = nullptr;
    }

    Value sent = std::move(sent_);
    if (core().unwinding != Unwinding::None) return &kUnwind;
    if (frame_->pc->has_result()) slot_at(frame_, frame_->pc->result).initialize(std::move(sent));
    return frame_->pc + 1;
}

// Runs the innermost generator once. Returns whether that gave this one a new value, or ended it. What an
// inner generator throws stays pending, and so is thrown in the next step at the `yield from`.
bool Generator::step(Generator& running, ObjectRef& held) {
    if (running.is_running_) throw_error("Cannot resume an already running generator");
    const bool has_value_already = is_newly_delegating_ && !running.value_.is_undef();
    if (has_value_already && core().unwinding == Unwinding::None) return true;
    if (running.linked_by_ != this) link_chain();
    resumer_count_ = &held;
    running.run(nullptr, *this);
    resumer_count_ = nullptr;
    return has_moved_on(running);
}

bool Generator::has_moved_on(const Generator& running) const {
    if (running.is_finished()) return is_finished();
    return !running.inner_ && (!running.elements_.is_counted() || running.elements_.aux != 0);
}

void Generator::resume() {
    check_native_stack();
    ObjectRef held = object(); // The frame may drop the last other count.
    is_at_first_yield_ = false;
    while (true) {
        Generator& running = current_generator();
        if (is_finished() || step(running, held)) break;
    }
    is_newly_delegating_ = false;
    check_pending();
}

void Generator::start() {
    if (!value_.is_undef() || is_finished() || inner_) return;
    try {
        resume();
    } catch (const Unwind&) {
        // It stays pending.
    }
    is_at_first_yield_ = true;
    check_pending();
}

void Generator::rewind() {
    start();
    if (!is_at_first_yield_) throw_new("Exception", "Cannot rewind a generator that was already run");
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
    const std::optional<bool> has_moved_on = std::exchange(has_moved_on_in_place_, std::nullopt);
    if (!has_moved_on) {
        start();
    } else if (*has_moved_on) {
        check_pending();
        return;
    }
    resume();
}

Value Generator::send(const Value& sent) {
    start();
    Generator& receiver = current_generator();
    if (is_finished()) return {};
    if (!receiver.is_running_ && receiver.frame_->pc->opcode == Opcode::YIELD) receiver.sent_ = sent;
    resume();
    return current();
}

Value Generator::throw_into(Object& exception) {
    try {
        start();
    } catch (const Unwind&) {
        // If that ended the generator, what it threw becomes the `previous` of this exception.
        if (!is_finished()) throw;
    }
    if (is_finished()) throw_object(exception);
    current_generator();
    set_pending_exception(exception);
    resume();
    return current();
}

Value Generator::get_return() {
    start();
    if (returned_.is_undef())
        throw_new("Exception", "Cannot get return value of a generator that hasn't returned");
    return returned_;
}

ArrayRef Generator::debug_info() const {
    ArrayRef shown = Array::make_hash();
    const Class* scope = function_->scope;
    const String& name = *function_->name;
    shown->set("function", scope != nullptr ? Value(fmt::format("{}::{}", *scope->name, name)) : Value(name));
    return shown;
}

const Instruction* Generator::continue_closing() {
    const Code& code = Code::of(*frame_);
    const std::vector<Handler>& handlers = code.bytecode.handlers;
    const uint32_t index = enclosing_finally(*frame_);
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

// Itself, or as a link in the chain that leads to the running generator.
bool Generator::is_run_by_suspended_fiber() const {
    const Generator* last = this;
    while (object().is_shared() && last->inner_) {
        last = &last->inner();
    }
    if (!last->is_running_) return false;
    for (const Frame* frame = last->frame_; frame && frame != last->resumer_; frame = frame->caller) {
        if (frame == frame_) return true;
    }
    return false;
}

void Generator::destruct() {
    if (is_run_by_suspended_fiber()) return; // Closing the fiber finishes it.
    elements_ = nullptr;
    chain_.clear();
    inner_ = nullptr;
    if (is_finished() || is_running_) return;
    is_closing_ = true;
    is_running_ = true; // So that no destructor can resume it.
    // With no block to run, PHP frees the variables before the temporaries.
    if (enclosing_finally(*frame_) == kNoHandler) release_variables(*frame_);
    const Instruction* finally = continue_closing();
    is_running_ = false;
    if (!is_finished()) run(finally, *this);
    check_pending();
}

void Generator::visit_children(ChildVisitor& visitor) {
    for (Value* value : {&value_, &key_, &returned_, &sent_, &elements_}) {
        visitor.visit(*value);
    }

    visitor.visit(closure_);
    visitor.visit(inner_);
    for (ObjectRef& generator : chain_) {
        visitor.visit(generator);
    }
    // A running frame's pc is stale, and whatever resumed it keeps all of it alive anyway.
    if (!is_finished() && !is_running_) visit_frame(*frame_, visitor);
}

void Generator::visit_resumer_count(ChildVisitor& visitor) {
    if (resumer_count_ != nullptr) visitor.visit(*resumer_count_);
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

// The parts of the fast handlers that are too big, or too rare, to repeat inside the dispatch loop.

#include <charconv>

#include "runtime/moves/reuse.h"
#include "vm/fast/handlers.h"
#include "vm/generators/generator.h"

namespace calf::fast {
namespace {

constexpr Variant kAnyShapes{};

// A string, or an int's digits.
class Text {
public:
    explicit Text(const Value& value) {
        if (value.is_string()) {
            view_ = value.as_string();
        } else {
            view_ = {digits_, std::to_chars(std::begin(digits_), std::end(digits_), value.as_int()).ptr};
        }
    }
    Text(const Text&) = delete;

    static bool suits(const Value& value) { return value.is_string() || value.is_int(); }
    std::string_view view() const { return view_; }

private:
    char digits_[20];
    std::string_view view_;
};

// An operand with no slot of its own, for the tests that were handed the values.
Input<Shape::Any> operand(const Value& value, OperandKind kind) {
    return {value, kind};
}

template <typename Test>
[[gnu::always_inline]] inline Answer test_and_drop(const Instruction& op, const Value& left,
                                                   const Value& right, Test test) {
    const bool keeps_left = op.opcode == Opcode::CASE || op.opcode == Opcode::CASE_STRICT;
    const auto first = operand(left, keeps_left ? OperandKind::Variable : op.kind1);
    const auto second = operand(right, op.kind2);
    if (left.is_undef() || right.is_undef() || !first.drops_quietly() || !second.drops_quietly()) {
        return Answer::Unknown;
    }
    // Two temporaries can hold the last two counts on one value.
    if (first.is_owned() && second.is_owned() && left.type() > Type::String && left.as_cell().refcount == 2) {
        return Answer::Unknown;
    }
    const Answer answer = test(first.get(), second.get());
    if (answer == Answer::Unknown) return answer;
    first.drop();
    second.drop();
    return answer;
}

// Consumes a long left operand. It is unshared afterwards if it was dead, or about to be overwritten.
StringRef take_long_string(const Registers& r, Input<Shape::Any> left) {
    StringRef text = left.get().as_string();
    left.drop();
    claim_operand(*r.frame, *text);
    return text;
}

bool may_be_numeric(const String& text) {
    return text.data()[0] <= '9';
}

ArrayKey plain_key(const Value& key) {
    return key.is_int() ? ArrayKey(key.as_int()) : ArrayKey(key.as_string());
}

bool can_add_element(const Registers& r) {
    if (r.pc->has(kByReference) || op1<kAnyShapes>(r).value.is_undef()) return false;
    return r.pc->kind2 == OperandKind::None || is_plain_key(op2<kAnyShapes>(r).get());
}

} // namespace

const Instruction* destroy_and_advance(Frame* frame, const Instruction* pc, const HeapCell* cell) noexcept {
    if (cell->type == Type::String) {
        const_cast<String*>(static_cast<const String*>(cell))->free();
        return pc + 1;
    }
    Registers{frame, pc}.save();
    cell->destroy();
    return next_unless_pending(*frame);
}

Answer test_identical(const Instruction& op, const Value& left, const Value& right) {
    return test_and_drop(op, left, right, [](const Value& first, const Value& second) {
        if (first.type() != second.type()) return Answer::No;
        if (first.is_string()) return Answer{first.as_string().equals(second.as_string())};
        if (first.is_object()) return Answer{&first.as_object() == &second.as_object()};
        if (!first.is_array()) return Answer{strictly_equal(first, second)};
        if (first.as_array().size() != second.as_array().size()) return Answer::No;
        return first.as_array().is_empty() ? Answer::Yes : Answer::Unknown;
    });
}

Answer test_equal(const Instruction& op, const Value& left, const Value& right) {
    return test_and_drop(op, left, right, [](const Value& first, const Value& second) {
        if (first.type() > Type::String || second.type() > Type::String) return Answer::Unknown;
        if (first.is_string() && second.is_string() &&
            !(may_be_numeric(first.as_string()) && may_be_numeric(second.as_string()))) {
            return Answer{first.as_string().equals(second.as_string())};
        }
        return Answer{loosely_equal(first, second)};
    });
}

Answer test_element(Frame* frame, const Instruction& op) {
    const Registers r{frame, &op};
    const bool asks_for_key = op.opcode == Opcode::ARRAY_KEY_EXISTS;
    const auto container = asks_for_key ? op2<kAnyShapes>(r) : op1<kAnyShapes>(r);
    const auto key = asks_for_key ? op1<kAnyShapes>(r) : op2<kAnyShapes>(r);
    if (!is_plain_key(key.get()) || !container.drops_quietly()) return Answer::Unknown;

    bool answer = false;
    if (container.get().is_array()) {
        const Value* element = find_element(container.get().as_array(), key.get());
        answer = asks_for_key ? element != nullptr : test_presence(op, element);
    } else if (asks_for_key || op.has(kEmpty)) {
        return Answer::Unknown;
    } else if (container.get().is_string() && key.get().is_int() && key.get().as_int() >= 0) {
        answer = find_character(container.get().as_string(), key.get()) != nullptr;
    } else if (container.get().is_set()) {
        return Answer::Unknown;
    }
    key.drop();
    container.drop();
    return Answer{answer};
}

bool append_to_string(Value& place, const Value& tail) {
    if (!Text::suits(tail)) return false;
    const Text text(tail);
    StringRef string = place.take<String>();
    String::append(string, text.view());
    place.initialize(std::move(string));
    return true;
}

bool concatenate(Frame* frame, const Instruction& op) {
    const Registers r{frame, &op};
    const auto left = op1<kAnyShapes>(r);
    const auto right = op2<kAnyShapes>(r);
    if (!Text::suits(left.get()) || !Text::suits(right.get())) return false;

    const Text tail(right.get());
    StringRef joined;
    if (left.is_owned() && left.value.is_string() && !left.value.as_cell().is_shared()) {
        joined = r.slot(op.op1).take<String>();
        String::append(joined, tail.view());
    } else if (is_worth_moving(left.get())) {
        joined = take_long_string(r, left);
        String::append(joined, tail.view());
    } else {
        joined = String::concat(Text(left.get()).view(), tail.view());
        left.drop();
    }
    right.drop();
    r.result().initialize(std::move(joined));
    return true;
}

bool start_rope(Frame* frame, const Instruction& op) {
    const Registers r{frame, &op};
    const auto head = op1<kAnyShapes>(r);
    if (!Text::suits(head.get())) return false;
    if (is_worth_moving(head.get())) {
        r.result().initialize(take_long_string(r, head));
        return true;
    }
    const Text text(head.get());
    StringRef rope = String::uninitialized(0, text.view().size() + op.extended);
    String::append(rope, text.view());
    head.drop();
    r.result().initialize(std::move(rope));
    return true;
}

bool cast_scalar(Frame* frame, const Instruction& op) {
    const Registers r{frame, &op};
    const auto source = op1<kAnyShapes>(r);
    const auto type = static_cast<Type>(op.extended);
    if (source.get().type() == type) {
        transfer(r.result(), source);
        return true;
    }
    if (source.value.is_undef() || source.get().type() > Type::String || type > Type::String) return false;
    Value cast;
    if (type == Type::String) {
        cast = to_string(source.get());
    } else {
        cast = type == Type::Int ? Value(to_int(source.get())) : Value(to_float(source.get()));
    }
    source.drop();
    r.result().initialize(std::move(cast));
    return true;
}

bool start_array(Frame* frame, const Instruction& op) {
    const Registers r{frame, &op};
    if (op.kind1 == OperandKind::None || !can_add_element(r)) return false;
    ArrayRef array =
        op.has(kHasNames) ? Array::make_hash(op.extended) : Array::make(std::max(op.extended, 1U));
    const auto value = op1<kAnyShapes>(r);
    array->note_stored(value.get());
    if (op.kind2 != OperandKind::None) {
        transfer(array->find_or_add(plain_key(op2<kAnyShapes>(r).get())), value);
        op2<kAnyShapes>(r).drop();
    } else {
        transfer(array->is_packed() ? array->claim_last() : array->append_slot(), value);
    }
    r.result().initialize(std::move(array));
    return true;
}

bool add_keyed_element(Frame* frame, const Instruction& op) {
    const Registers r{frame, &op};
    if (!can_add_element(r)) return false;
    auto& array = const_cast<Array&>(r.slot(op.op3).as_array());
    Value& element = array.find_or_add(plain_key(op2<kAnyShapes>(r).get()));
    if (element.is_counted()) return false;
    array.note_stored(op1<kAnyShapes>(r).get());
    transfer(element, op1<kAnyShapes>(r));
    op2<kAnyShapes>(r).drop();
    return true;
}

void hand_over(Frame& frame, const Instruction& op) {
    const Frame& call = *call_at(&frame, op.op1);
    if (op.opcode != Opcode::DO_FCALL) {
        hand_over_arguments(frame, *op.cache.function, {call.slots(), op.extended});
        return;
    }
    const bool is_magic = (call.flags & Frame::kMagicCall) != 0;
    hand_over_arguments(frame, *call.function, {call.slots(), is_magic ? 0 : call.argument_count});
}

bool accepts_object(const Object& holder, const Value& slot, const Value& value) {
    const Property& property = *holder.cls().slot_properties[&slot - holder.slots()];
    return is_known_instance(value, property.type);
}

void call_builtin_and_drop_result(Frame& call) {
    Value result;
    call_builtin(call, result);
}

bool yield_quietly(Frame* frame, const Instruction& op) {
    const Registers r{frame, &op};
    const auto value = op1<kAnyShapes>(r);
    if (op.kind1 == OperandKind::None || op.kind2 != OperandKind::None || value.value.is_undef())
        return false;
    Generator& generator = *Generator::running_in(*frame);
    if (frame->function->declaration.returns_reference || !generator.can_yield_quietly()) return false;
    Value yielded;
    transfer(yielded, value);
    frame->pc = &op;
    generator.yield(std::move(yielded), nullptr);
    return true;
}

} // namespace calf::fast

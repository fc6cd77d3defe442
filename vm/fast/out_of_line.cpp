// The parts of the fast handlers that are too big, or too rare, to repeat inside the dispatch loop.

#include <charconv>

#include "runtime/builtins/variables/incomplete_class.h"
#include "runtime/environment/errors.h"
#include "runtime/environment/output.h"
#include "runtime/moves/reuse.h"
#include "runtime/operations/operators.h"
#include "vm/fast/handlers.h"

namespace calf::fast {
namespace {

constexpr Form kAnyShapes{};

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

using AnyInput = Input<Shape::Any>;

template <typename Test>
[[gnu::always_inline]] inline Answer test_and_drop(AnyInput left, AnyInput right, Test test) {
    if (left.value.is_undef() || right.value.is_undef() || !left.drops_quietly() || !right.drops_quietly()) {
        return Answer::Unknown;
    }
    // Two temporaries can hold the last two counts on one value.
    if (left.is_owned() && right.is_owned() && left.value.type() > Type::String &&
        left.value.as_cell().refcount == 2) {
        return Answer::Unknown;
    }
    const Answer answer = test(left.get(), right.get());
    if (answer == Answer::Unknown) return answer;
    left.drop();
    right.drop();
    return answer;
}

bool is_scalar(const Value& value) {
    return !value.is_undef() && value.type() <= Type::String;
}

// An int or a float, or else null.
Value quiet_number(const Value& value) {
    if (value.is_int() || value.is_float()) return value;
    if (value.is_bool()) return int{value.is_true()};
    return value.is_string() ? parse_numeric(value.as_string()) : Value();
}

// Null where the operator would warn or throw.
Value compute_numbers(Opcode operation, const Value& left, const Value& right) {
    Value result;
    const ToPlace sink{result};
    // clang-format off
    switch (operation) {
    case Opcode::ADD: return add(left, right);
    case Opcode::SUB: return subtract(left, right);
    case Opcode::MUL: return multiply(left, right);
    case Opcode::POW: return power(left, right);
    case Opcode::DIV: compute<Opcode::DIV>(left, right, sink); break;
    case Opcode::MOD: compute<Opcode::MOD>(left, right, sink); break;
    case Opcode::SL: compute<Opcode::SL>(left, right, sink); break;
    case Opcode::SR: compute<Opcode::SR>(left, right, sink); break;
    case Opcode::BW_OR: compute<Opcode::BW_OR>(left, right, sink); break;
    case Opcode::BW_AND: compute<Opcode::BW_AND>(left, right, sink); break;
    case Opcode::BW_XOR: compute<Opcode::BW_XOR>(left, right, sink); break;
    default: break;
    }
    // clang-format on
    return result;
}

Value compute_values(Opcode operation, const Value& left, const Value& right) {
    const bool works_on_bytes = operation >= Opcode::BW_OR && left.is_string() && right.is_string();
    const Value first = quiet_number(left);
    const Value second = quiet_number(right);
    if (works_on_bytes || first.is_null() || second.is_null()) return {};
    return compute_numbers(operation, first, second);
}

bool append_to_string(Value& place, const Value& tail) {
    if (!place.is_string() || !Text::suits(tail)) return false;
    const Text text(tail);
    StringRef string = place.take<String>();
    String::append(string, text.view());
    place.initialize(std::move(string));
    return true;
}

// Consumes a long left operand. It is unshared afterwards if it was dead, or about to be overwritten.
StringRef take_long_string(const Registers& r, Input<Shape::Any> left) {
    StringRef text = left.get().as_string();
    left.drop();
    claim_operand(*r.frame, *text);
    return text;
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

Answer test_identical(AnyInput left, AnyInput right) {
    return test_and_drop(left, right, [](const Value& first, const Value& second) {
        if (first.type() != second.type()) return Answer::No;
        if (first.is_string()) return Answer{first.as_string().equals(second.as_string())};
        if (first.is_object()) return Answer{&first.as_object() == &second.as_object()};
        if (!first.is_array()) return Answer{strictly_equal(first, second)};
        if (first.as_array().size() != second.as_array().size()) return Answer::No;
        return first.as_array().is_empty() ? Answer::Yes : Answer::Unknown;
    });
}

Answer test_equal(AnyInput left, AnyInput right) {
    return test_and_drop(left, right, [](const Value& first, const Value& second) {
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
        answer = find_character(r.engine, container.get().as_string(), key.get()) != nullptr;
    } else if (container.get().is_set()) {
        return Answer::Unknown;
    }
    key.drop();
    container.drop();
    return Answer{answer};
}

Answer test_order(Opcode comparison, AnyInput left, AnyInput right) {
    return test_and_drop(left, right, [comparison](const Value& first, const Value& second) {
        if (!is_scalar(first) || !is_scalar(second)) return Answer::Unknown;
        const int order = compare(first, second);
        return Answer{comparison == Opcode::IS_SMALLER ? order < 0 : order <= 0};
    });
}

bool compare_quietly(AnyInput left, AnyInput right, Value& result) {
    if (!is_scalar(left.get()) || !is_scalar(right.get())) return false;
    const int order = compare(left.get(), right.get());
    left.drop();
    right.drop();
    result.initialize(order);
    return true;
}

bool compute_quietly(Opcode operation, AnyInput left, AnyInput right, Value& result) {
    Value number = compute_values(operation, left.get(), right.get());
    if (number.is_null()) return false;
    left.drop();
    right.drop();
    result.initialize(std::move(number));
    return true;
}

bool update_keeping_type(Opcode operation, Value& place, AnyInput operand) {
    if (operation == Opcode::CONCAT) {
        if (!append_to_string(place, operand.get())) return false;
    } else {
        Value number = compute_values(operation, place, operand.get());
        if (number.is_null() || number.type() != place.type()) return false;
        place.initialize(std::move(number));
    }
    operand.drop();
    return true;
}

bool echo_text(Frame* frame, const Instruction& op) {
    const Registers r{frame, &op};
    const auto operand = op1<kAnyShapes>(r);
    if (!Text::suits(operand.get())) return false;
    Value held; // An output handler can throw, or change the variable.
    transfer(held, operand);
    echo(Text(held).view());
    check_pending();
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

const Value* find_by_digits(const Array& array, const String& key) {
    return array.find(key);
}

Value* element_to_assign(Value& container, const AnyInput* key, const Value& stored) {
    if (key != nullptr && container.is_object()) return find_native_element(container, key->get());
    if (!container.is_array() || (key != nullptr && !is_plain_key(key->get()))) return nullptr;
    Array& array = container.array_for_write();
    if (key == nullptr && !array.can_append()) return nullptr;
    Value& element = key != nullptr ? array.find_or_add(plain_key(key->get())) : array.append_slot();
    if (element.is_reference()) return nullptr;
    if (key != nullptr) key->drop_scalar();
    array.note_stored(stored);
    return &element;
}

bool start_array(Frame* frame, const Instruction& op) {
    const Registers r{frame, &op};
    if (op.kind1 == OperandKind::None || !can_add_element(r)) return false;
    ArrayRef array =
        op.has(kHasNames) ? Array::make_hash(op.extended) : Array::make(std::max(op.extended, 1U));
    const auto value = op1<kAnyShapes>(r);
    array->note_stored(value.get());
    if (op.kind2 != OperandKind::None) {
        const auto key = op2<kAnyShapes>(r);
        Value* element = is_name(key.value) ? array->claim_name(key.value.as_string()) : nullptr;
        transfer(element != nullptr ? *element : array->find_or_add(plain_key(key.get())), value);
        key.drop_scalar();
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

Value* find_dynamic_property(const Object& object, const Value& name) {
    const Class& cls = object.cls();
    const bool has_only_these = cls.properties.is_empty() && cls.native == nullptr && !is_incomplete(cls);
    if (!has_only_these || !object.dynamic_properties || !name.is_string()) return nullptr;
    // A name that starts with a NUL is an error to ask for.
    if (name.as_string().data()[0] == '\0') return nullptr;
    return const_cast<Value*>(object.dynamic_properties->find_name(name.as_string()));
}

bool accepts_object(const Object& holder, const Value& slot, const Value& value) {
    const Property& property = *holder.cls().slot_properties[&slot - holder.slots()];
    return is_known_instance(value, property.type);
}

void call_builtin_and_drop_result(Frame& call) {
    Value result;
    call_builtin(call, result);
}

} // namespace calf::fast

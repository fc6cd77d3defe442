// The handlers that make strings. They allocate anyway, so they are not inlined.

#include "runtime/errors/errors.h"
#include "runtime/output/output.h"
#include "runtime/values/borrowed_string.h"
#include "runtime/values/digits.h"
#include "vm/fast/elements.h"
#include "vm/fast/variables.h"

namespace calf::fast {
namespace {

// A scalar or null, as text. An int's digits need no String.
class Text {
public:
    explicit Text(const Value& value) {
        if (value.is_string()) {
            string_ = &value.as_string();
            view_ = *string_;
        } else if (value.is_int()) {
            view_ = {digits_, write_int(digits_, value.as_int())};
        } else {
            converted_ = to_string(value);
            view_ = *converted_;
        }
    }
    Text(const Text&) = delete;

    static bool suits(const Value& value) {
        return (mask_of(value.type()) & (may_be::kScalar | may_be::kNull)) != 0 && !is_nan(value);
    }
    std::string_view view() const { return view_; }
    bool is_long() const { return string_ != nullptr && string_->is_long(); }
    void add_to(StringRef& head) const {
        string_ != nullptr ? String::join(head, *string_) : String::append(head, view_);
    }

private:
    const String* string_ = nullptr;
    StringRef converted_;
    char digits_[kLongestIntText];
    std::string_view view_;
};

// Drops an operand when it has been used, also if memory runs out.
class Consumed {
public:
    explicit Consumed(AnyInput operand) : operand_(operand) {}
    Consumed(const Consumed&) = delete;
    ~Consumed() { operand_.drop(); }

private:
    AnyInput operand_;
};

StringRef join_operands(const Registers& r, AnyInput left, AnyInput right) {
    const Consumed consumed_right(right);
    const Text tail(right.get());
    if (left.is_owned() && left.value.is_string() && !left.value.as_cell().is_shared()) {
        StringRef joined = r.slot(r.pc->op1).take<String>();
        tail.add_to(joined);
        return joined;
    }
    const Consumed consumed_left(left);
    const Text head(left.get());
    if (head.is_long()) {
        StringRef joined = left.get().as_string();
        tail.add_to(joined);
        return joined;
    }
    return tail.is_long() ? String::prepend(head.view(), right.get().as_string())
                          : String::concat(head.view(), tail.view(), r.pc->extended);
}

} // namespace

bool append_to_string(Value& place, AnyInput tail) {
    if (!place.is_string() || !Text::suits(tail.get())) return false;
    const Consumed consumed(tail);
    const Text text(tail.get()); // Before `place` is emptied, since it may be the tail too.
    BorrowedString head(place);
    text.add_to(head.text);
    return true;
}

bool assign_byte(Value& container, AnyInput offset, AnyInput byte) {
    auto& text = container.as<String>();
    if (!offset.get().is_int() || static_cast<uint64_t>(offset.get().as_int()) >= text.size()) return false;
    if (!byte.get().is_string() || byte.get().as_string().size() != 1 || !text.is_writable()) return false;
    const char written = byte.get().as_string().data()[0];
    text.mutable_data()[offset.get().as_int()] = written;
    byte.drop_scalar();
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
    r.result().initialize(join_operands(r, left, right));
    return true;
}

bool start_rope(Frame* frame, const Instruction& op) {
    const Registers r{frame, &op};
    const auto head = op1<kAnyShapes>(r);
    if (!Text::suits(head.get())) return false;
    const Text text(head.get());
    if (text.is_long()) {
        transfer(r.result(), head);
        return true;
    }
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
    const Value& plain = source.get();
    if (type == Type::Int ? plain.is_float() && !float_fits_int(plain.as_float()) : is_nan(plain))
        return false;
    Value cast;
    if (type == Type::String) {
        cast = to_string(plain);
    } else {
        cast = type == Type::Int ? Value(to_int(plain)) : Value(to_float(plain));
    }
    source.drop();
    r.result().initialize(std::move(cast));
    return true;
}

} // namespace calf::fast

// The handlers that make strings. They allocate anyway, so they are not inlined.

#include <charconv>

#include "runtime/errors/errors.h"
#include "runtime/output/output.h"
#include "vm/fast/arithmetic.h"
#include "vm/fast/variables.h"

namespace calf::fast {
namespace {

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

} // namespace

bool append_to_string(Value& place, const Value& tail) {
    if (!place.is_string() || !Text::suits(tail)) return false;
    const Text text(tail);
    StringRef string = place.take<String>();
    String::append(string, text.view());
    place.initialize(std::move(string));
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

} // namespace calf::fast

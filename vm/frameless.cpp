#include "vm/frameless.h"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "vm/frames.h"

namespace calf {
namespace {

bool give(Value& result, auto value) {
    result.initialize(value);
    return true;
}

template <double (*Compute)(double)>
bool on_number(Value* arguments, Value& result) {
    const Value& number = arguments[0];
    if (number.is_float()) return give(result, Compute(number.as_float()));
    return number.is_int() && give(result, Compute(static_cast<double>(number.as_int())));
}

bool absolute(Value* arguments, Value& result) {
    const Value& number = arguments[0];
    if (number.is_float()) return give(result, std::fabs(number.as_float()));
    return number.is_int() && number.as_int() != INT64_MIN && give(result, std::abs(number.as_int()));
}

bool quotient(Value* arguments, Value& result) {
    if (!arguments[0].is_int() || !arguments[1].is_int() || arguments[1].as_int() <= 0) return false;
    return give(result, arguments[0].as_int() / arguments[1].as_int());
}

// Floats that are equal or unordered are left to the built-in, which knows which one PHP picks.
template <bool WantsLarger>
bool extreme(Value* arguments, Value& result) {
    const Value& first = arguments[0];
    const Value& second = arguments[1];
    if (first.is_int() && second.is_int()) {
        return give(result, ((first.as_int() > second.as_int()) == WantsLarger ? first : second).as_int());
    }
    if (!first.is_float() || !second.is_float() || !std::islessgreater(first.as_float(), second.as_float()))
        return false;
    return give(result, ((first.as_float() > second.as_float()) == WantsLarger ? first : second).as_float());
}

template <bool WantsLarger>
bool extreme_of_three(Value* arguments, Value& result) {
    if (!arguments[0].is_int() || !arguments[1].is_int() || !arguments[2].is_int()) return false;
    const auto numbers = {arguments[0].as_int(), arguments[1].as_int(), arguments[2].as_int()};
    return give(result, WantsLarger ? std::max(numbers) : std::min(numbers));
}

// These three have opcodes, but not where a namespace could hide them.
template <TypeMask Wanted>
bool has_type(Value* arguments, Value& result) {
    const bool answer = (mask_of(arguments[0].type()) & Wanted) != 0;
    return release_quietly(arguments, 1) == 1 && give(result, answer);
}

bool length(Value* arguments, Value& result) {
    return arguments[0].is_string() && give(result, arguments[0].take<String>()->size());
}

bool element_count(Value* arguments, Value& result) {
    if (!arguments[0].is_array()) return false;
    const uint32_t size = arguments[0].as_array().size();
    return release_quietly(arguments, 1) == 1 && give(result, size);
}

bool first_byte(Value* arguments, Value& result) {
    if (!arguments[0].is_string()) return false;
    const StringRef text = arguments[0].take<String>();
    return give(result, static_cast<unsigned char>(text->data()[0]));
}

bool character(Value* arguments, Value& result) {
    if (!arguments[0].is_int()) return false;
    result.initialize(String::character(static_cast<unsigned char>(arguments[0].as_int())));
    return true;
}

struct Twin {
    std::string_view name;
    uint32_t argument_count;
    FramelessFunction function;
};

constexpr Twin kTwins[] = {
    {"abs", 1, absolute},
    {"ceil", 1, on_number<::ceil>},
    {"chr", 1, character},
    {"cos", 1, on_number<::cos>},
    {"count", 1, element_count},
    {"exp", 1, on_number<::exp>},
    {"floor", 1, on_number<::floor>},
    {"intdiv", 2, quotient},
    {"is_array", 1, has_type<may_be::kArray>},
    {"is_bool", 1, has_type<may_be::kBool>},
    {"is_float", 1, has_type<may_be::kFloat>},
    {"is_int", 1, has_type<may_be::kInt>},
    {"is_null", 1, has_type<may_be::kNull>},
    {"is_object", 1, has_type<may_be::kObject>},
    {"is_string", 1, has_type<may_be::kString>},
    {"max", 2, extreme<true>},
    {"max", 3, extreme_of_three<true>},
    {"min", 2, extreme<false>},
    {"min", 3, extreme_of_three<false>},
    {"ord", 1, first_byte},
    {"sin", 1, on_number<::sin>},
    {"sqrt", 1, on_number<::sqrt>},
    {"strlen", 1, length},
};

} // namespace

FramelessFunction find_frameless(const Function& builtin, uint32_t argument_count) {
    for (const Twin& twin : kTwins) {
        if (twin.argument_count == argument_count && twin.name == builtin.name->view()) return twin.function;
    }
    return nullptr;
}

} // namespace calf

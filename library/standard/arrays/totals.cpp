#include <algorithm>
#include <cmath>
#include <cstdint>

#include "library/standard/arrays/arrays.h"
#include "library/standard/arrays/collation.h"
#include "library/standard/arrays/elements.h"
#include "library/standard/frameless.h"
#include "runtime/classes/instances.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/operators.h"

// Functions that reduce an array to one number or element.
namespace calf::arrays {
namespace {

enum CountMode : int64_t { kCountNormal = 0, kCountRecursive = 1 };

int64_t count_recursively(const Array& array) {
    check_native_stack();
    const RecursionGuard guard(array);
    if (guard.is_recursive()) {
        function_warning("Recursion detected");
        return 0;
    }
    int64_t total = array.size();
    for (auto [key, element] : array) {
        if (element.deref().is_array()) total += count_recursively(element.deref().as_array());
    }
    return total;
}

int64_t count(const Value& value, int64_t mode) {
    if (mode != kCountNormal && mode != kCountRecursive) {
        throw_argument_value_error(2, "must be either COUNT_NORMAL or COUNT_RECURSIVE");
    }
    if (value.is_object()) return count_elements(value.as_object());
    return mode == kCountRecursive ? count_recursively(value.as_array()) : value.peek_array().size();
}

enum Extreme : int { kLeast = -1, kGreatest = 1 };

// These three put the operands in different orders, as PHP does. It shows for ties, NaN and other values that
// cannot be ordered.
template <Extreme Wanted>
Value extreme_element(const Array& array) {
    if (array.is_empty()) throw_argument_value_error(1, "must contain at least one element");
    const Value* best = nullptr;
    for (auto [key, element] : array) {
        if (best == nullptr || compare_quickly(*best, element) == -Wanted) best = &element;
    }
    return best->deref();
}

template <Extreme Wanted>
const Value& extreme_of_pair(const Value& first, const Value& second) {
    if (first.is_number() && second.is_number() && (is_nan(first) || is_nan(second))) return second;
    return (compare_quickly(first, second) < 0) == (Wanted == kLeast) ? first : second;
}

template <Extreme Wanted>
Value extreme(Frame& frame, const Value& first, Arguments others) {
    if (others.empty()) return extreme_element<Wanted>(require_array(first, 1));
    if (others.size() == 1 && is_frameless_in_php(frame)) return extreme_of_pair<Wanted>(first, others[0]);
    const Value* best = &first;
    bool are_all_numbers = first.is_number();
    for (const Value& other : others) {
        are_all_numbers = are_all_numbers && other.is_number();
        if (are_all_numbers && (is_nan(other) || is_nan(*best))) continue;
        if (compare_quickly(other, *best) == Wanted) best = &other;
    }
    return *best;
}

struct Addition {
    static constexpr std::string_view kName = "Addition";
    static constexpr int64_t kIdentity = 0;
    static bool overflows(int64_t left, int64_t right, int64_t* result) {
        return __builtin_add_overflow(left, right, result);
    }
    static double of_floats(double left, double right) { return left + right; }
    static Value of_numbers(const Value& left, const Value& right) { return add(left, right); }
};

struct Multiplication {
    static constexpr std::string_view kName = "Multiplication";
    static constexpr int64_t kIdentity = 1;
    static bool overflows(int64_t left, int64_t right, int64_t* result) {
        return __builtin_mul_overflow(left, right, result);
    }
    static double of_floats(double left, double right) { return left * right; }
    static Value of_numbers(const Value& left, const Value& right) { return multiply(left, right); }
};

// Of what the operator refuses, arrays and objects are skipped, and the rest counts as its cast.
template <typename Operation>
void fold_in(Value& total, const Value& element) {
    const bool is_refused = element.is_string() ? parse_numeric_prefix(element.as_string()).number.is_null()
                                                : element.is_counted();
    if (!is_refused) {
        total = Operation::of_numbers(total, element);
        return;
    }
    if (element.is_string() || element.is_resource())
        total = Operation::of_numbers(total, to_number(element));
    function_warning("{} is not supported on type {}", Operation::kName, type_name(element));
}

// The leading ints, which are usually all, stay in a register.
template <typename Operation>
Value fold(const Array& array) {
    int64_t leading = Operation::kIdentity;
    uint32_t position = 0;
    for (int64_t next = 0; position < array.end_position(); ++position, leading = next) {
        const Value& element = array.value_at(position);
        if (!element.is_int() || Operation::overflows(leading, element.as_int(), &next)) break;
    }
    Value total = leading;
    for (; position < array.end_position(); ++position) {
        const Value& element = array.value_at(position);
        if (total.is_float() && element.is_float()) {
            total.initialize(Operation::of_floats(total.as_float(), element.as_float()));
        } else if (!element.is_undef()) {
            fold_in<Operation>(total, element.deref());
        }
    }
    return total;
}

// Floats that are equal or unordered are left to the built-in, which knows which one PHP picks.
template <bool WantsLarger>
bool extreme_of_two(const Value* arguments, Value& result) {
    const Value& first = arguments[0];
    const Value& second = arguments[1];
    if (first.is_int() && second.is_int()) {
        return give(result, ((first.as_int() > second.as_int()) == WantsLarger ? first : second).as_int());
    }
    if (!first.is_number() || !second.is_number()) return false;
    const double left = to_float(first);
    const double right = to_float(second);
    return std::islessgreater(left, right) && give(result, (left > right) == WantsLarger ? first : second);
}

template <bool WantsLarger>
bool extreme_of_three(const Value* arguments, Value& result) {
    if (!arguments[0].is_int() || !arguments[1].is_int() || !arguments[2].is_int()) return false;
    const auto numbers = {arguments[0].as_int(), arguments[1].as_int(), arguments[2].as_int()};
    return give(result, WantsLarger ? std::max(numbers) : std::min(numbers));
}

bool quick_count(const Value* arguments, Value& result) {
    return arguments[0].is_array() && give(result, arguments[0].peek_array().size());
}

constexpr Builtin kTotalsFunctions[] = {
    builtin<count>("count(Countable|array $value, int $mode = COUNT_NORMAL): int")
        .frameless<quick_count>()
        .compiled_to({Opcode::COUNT}),
    builtin<count>("sizeof(Countable|array $value, int $mode = COUNT_NORMAL): int", kOpcodeInPhp),
    builtin<extreme<kLeast>>("min(mixed $value, mixed ...$values): mixed")
        .frameless_in_php(2, 2)
        .frameless<nullptr, extreme_of_two<false>, extreme_of_three<false>>(),
    builtin<extreme<kGreatest>>("max(mixed $value, mixed ...$values): mixed")
        .frameless_in_php(2, 2)
        .frameless<nullptr, extreme_of_two<true>, extreme_of_three<true>>(),
    builtin<fold<Addition>>("array_sum(array $array): int|float"),
    builtin<fold<Multiplication>>("array_product(array $array): int|float"),
};

constexpr BuiltinConstant kTotalsConstants[] = {
    {"COUNT_NORMAL", int64_t{kCountNormal}},
    {"COUNT_RECURSIVE", int64_t{kCountRecursive}},
};

} // namespace

void add_totals(Library& library) {
    library.add(kArea, kTotalsFunctions);
    library.add(kTotalsConstants);
}

} // namespace calf::arrays

#include "library/standard/arrays/collation.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "library/standard/arrays/elements.h"
#include "library/standard/strings/natural_order.h"
#include "library/standard/strings/text.h"
#include "runtime/classes/enums.h"
#include "runtime/errors/errors.h"
#include "runtime/limits/interrupts.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/comparison.h"
#include "runtime/operations/conversions.h"

namespace calf::arrays {
namespace {

using Kind = Collation::Kind;

struct BoolAnswers {
    bool has_warned = false;
};

bool holds_enum_case(const Value& value) {
    return value.is_object() && is_enum_case(value.as_object());
}

// Enum cases have no order, but array_unique() needs equal ones side by side. They go last.
int compare_regularly(const Value& left, const Value& right) {
    if (left.is_string() && right.is_string()) return compare_strings(left.as_string(), right.as_string());
    const int order = compare(left, right);
    if (order != 1 || !holds_enum_case(right.deref())) return order;
    if (!holds_enum_case(left.deref())) return -1;
    return left.deref().as_object().id() < right.deref().as_object().id() ? -1 : 1;
}

int compare_as_floats(const Value& left, const Value& right) {
    const double first = to_float(left);
    const double second = to_float(right);
    if (first == second) return 0;
    return first < second ? -1 : 1;
}

StringRef text_of(const Value& value) {
    return value.is_string() ? StringRef(value.as_string()) : to_string_or_empty(value);
}

int compare_as_strings(Kind kind, const Value& left, const Value& right) {
    const StringRef first = text_of(left);
    const StringRef second = text_of(right);
    if (kind == Kind::Bytes) return std::clamp(first->view().compare(*second), -1, 1);
    if (kind == Kind::FoldedBytes) return compare_bytes<true>(*first, *second);
    return compare_naturally(*first, *second, kind == Kind::FoldedNatural);
}

int compare_ascending(Kind kind, const Value& left, const Value& right) {
    if (kind == Kind::Regular) return compare_regularly(left, right);
    if (kind == Kind::Numeric) return compare_as_floats(left, right);
    return compare_as_strings(kind, left, right);
}

Kind kind_of(int64_t flags) {
    const bool folds_case = (flags & kSortFlagCase) != 0;
    switch (flags & ~kSortFlagCase) {
    case kSortNumeric:
        return Kind::Numeric;
    case kSortString:
        return folds_case ? Kind::FoldedBytes : Kind::Bytes;
    case kSortLocaleString:
        return Kind::Bytes;
    case kSortNatural:
        return folds_case ? Kind::FoldedNatural : Kind::Natural;
    default:
        return Kind::Regular;
    }
}

} // namespace

Collation Collation::of(int64_t flags, bool descending) {
    return {kind_of(flags), descending};
}

int Collation::operator()(const Value& left, const Value& right) const {
    check_interrupt();
    const int order = compare_ascending(kind, left, right);
    return descending ? -order : order;
}

void UserOrder::rearm_deprecation() {
    runtime().state<BoolAnswers>().has_warned = false;
}

int64_t UserOrder::operator()(const Value& left, const Value& right) {
    const Value answer = callback_(left, right);
    if (answer.is_int()) return answer.as_int();
    if (answer.is_bool()) return interpret_bool(answer.is_true(), left, right);
    return to_int(answer);
}

// A callback that answers `$a > $b` must be asked twice to tell "less" from "equal".
int64_t UserOrder::interpret_bool(bool is_greater, const Value& left, const Value& right) {
    if (!std::exchange(runtime().state<BoolAnswers>().has_warned, true)) {
        deprecated(
            "{}(): Returning bool from comparison function is deprecated, return an integer less than, "
            "equal to, or greater than zero",
            running_function_name());
    }
    if (is_greater) return 1;
    return -std::clamp<int64_t>(to_int(callback_(right, left)), -1, 1);
}

} // namespace calf::arrays

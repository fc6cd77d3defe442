#pragma once

#include <cstdint>

#include "runtime/model/callable.h"
#include "runtime/model/repeated_call.h"
#include "runtime/operations/comparison.h"

namespace calf::arrays {

// PHP's SORT_* constants.
enum SortFlag : int64_t {
    kSortRegular = 0,
    kSortNumeric = 1,
    kSortString = 2,
    kSortDescending = 3,
    kSortAscending = 4,
    kSortLocaleString = 5,
    kSortNatural = 6,
    kSortFlagCase = 8,
};

// As compare(), with no call for two ints.
inline int compare_quickly(const Value& left, const Value& right) {
    if (!left.is_int() || !right.is_int()) return compare(left, right);
    return int{left.as_int() > right.as_int()} - int{left.as_int() < right.as_int()};
}

// The order that a set of sort flags asks for.
struct Collation {
    enum class Kind : uint8_t { Regular, Numeric, Bytes, FoldedBytes, Natural, FoldedNatural };

    // Unknown flags give the regular order.
    static Collation of(int64_t flags, bool descending = false);

    // Negative if `left` comes first, and positive if `right` does.
    int operator()(const Value& left, const Value& right) const;

    Kind kind = Kind::Regular;
    bool descending = false;
};

// The order that a script's callback gives, for usort() and its kin.
class UserOrder {
public:
    explicit UserOrder(const Callable& callback) : callback_(callback) {}

    // A callback that answers with a bool is reported once. PHP reports it again after any function has
    // started to sort by a callback, even one that the callback itself has called.
    static void rearm_deprecation();

    // Once the callback has thrown, that is pending and all pairs are equal.
    int64_t operator()(const Value& left, const Value& right);

private:
    int64_t interpret_bool(bool is_greater, const Value& left, const Value& right);

    RepeatedCall<2> callback_;
};

} // namespace calf::arrays

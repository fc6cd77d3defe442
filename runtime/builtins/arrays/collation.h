#pragma once

#include <cstdint>

#include "runtime/calls/callable.h"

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

    int64_t operator()(const Value& left, const Value& right);

private:
    int64_t interpret_bool(bool is_greater, const Value& left, const Value& right);

    const Callable& callback_;
    bool has_warned_ = false;
};

} // namespace calf::arrays

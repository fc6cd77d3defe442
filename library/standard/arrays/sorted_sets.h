#pragma once

#include <cstdint>
#include <span>

#include "runtime/model/callable.h"

// Differences and intersections under an order rather than an equality. They sort the arrays and walk them
// side by side, in PHP's steps: a callback sees the same pairs, and a faulty one gives the same result.
namespace calf::arrays {

enum class SetOperation : uint8_t { Difference, Intersection };

// How keys, or values, are matched.
enum class Match : uint8_t { Ignored, Plain, Callback };

struct ElementMatcher {
    // By the callback if there is one, and else as strings.
    int64_t compare_values(const Value& left, const Value& right) const;

    Match values = Match::Ignored;
    Match keys = Match::Ignored;
    Callable value_callback;
    Callable key_callback;
};

// Every operand is an array. Keys are ignored, or matched by the callback.
ArrayRef combine_sorted(SetOperation operation, std::span<const Value> operands,
                        const ElementMatcher& matcher);

} // namespace calf::arrays

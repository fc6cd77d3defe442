#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "library/standard/arrays/hybrid_sort.h"
#include "library/standard/arrays/radix_sort.h"
#include "runtime/calls/resolution.h"
#include "runtime/model/symbol_table.h"
#include "runtime/operations/comparison.h"
#include "tests/support/harness.h"

namespace calf::arrays {
namespace {

class ArraysTest : public RuntimeTest {
protected:
    int64_t between(int64_t low, int64_t high) { return std::uniform_int_distribution(low, high)(random_); }

    // A list or a map, perhaps with holes, a moved pointer or a raised next index.
    ArrayRef random_array() {
        ArrayRef array = Array::make();
        const bool has_names = between(0, 2) == 0;
        for (int64_t count = between(0, 12); count > 0; --count) {
            if (has_names && between(0, 1) == 0) {
                array->set("k" + std::to_string(between(0, 5)), count);
            } else {
                array->append("v" + std::to_string(count));
            }
        }
        if (between(0, 3) == 0)
            array->erase(between(0, 1) == 0 ? between(0, 12) : int64_t{array->size()} - 1);
        array->set_pointer(static_cast<uint32_t>(between(0, std::max<int64_t>(array->size(), 1) - 1)));
        return array;
    }

    ArrayRef random_numbers(int64_t count) {
        ArrayRef array = Array::make();
        const bool has_names = between(0, 2) == 0;
        for (; count > 0; --count) {
            if (has_names && between(0, 3) == 0) {
                array->set("k" + std::to_string(between(0, 20)), between(0, 200));
            } else {
                array->append(between(0, 200));
            }
        }
        array->erase(between(0, 50));
        array->set_pointer(static_cast<uint32_t>(between(0, array->size() - 1)));
        return array;
    }

    std::vector<Value> random_arguments(std::string_view function) {
        if (function == "array_slice")
            return {random_array(), between(-3, 3), between(-3, 14), between(0, 1) == 0};
        if (function == "array_pad") return {random_array(), between(-16, 16), "pad"};
        if (function == "array_reverse") return {random_array(), between(0, 1) == 0};
        if (function == "array_values") return {random_array()};
        return {random_array(), random_array(), random_array()};
    }

    Value random_subject(int64_t kind) {
        if (kind == 0) return between(-9, 9) << between(0, 50);
        if (kind == 1) return static_cast<double>(between(-40, 40)) / 4;
        return std::string(static_cast<size_t>(between(0, 2)) * 9, 'p') + "x" +
               std::to_string(between(0, 30));
    }

    std::mt19937_64 random_{20240607};
};

void expect_indistinguishable(const Array& left, const Array& right) {
    EXPECT_TRUE(strictly_equal(left, right));
    EXPECT_EQ(std::max<int64_t>(left.next_index(), 0), std::max<int64_t>(right.next_index(), 0));
    const Callable key = resolve_dynamic_call("key");
    EXPECT_TRUE(strictly_equal(key(left), key(right)));
}

// Each is given an array of numbers, which is the one that it may reuse, and a small second one.
constexpr const char* kThinningCalls[] = {
    "array_filter($a)",
    "array_filter($a, fn($v) => $v % 7)",
    "array_unique($a)",
    "array_unique($a, SORT_NUMERIC)",
    "array_diff($a, $b)",
    "array_diff_key($a, $b)",
    "array_diff_assoc($a, $b)",
    "array_udiff($a, $b, fn($x, $y) => $x <=> $y)",
    "array_diff_ukey($a, $b, fn($x, $y) => strcmp($x, $y))",
    "array_intersect($a, range(0, 190))",
    "array_intersect_key($a, range(0, 40) + $b)",
    "array_uintersect($a, range(0, 190), fn($x, $y) => $x <=> $y)",
};

TEST_F(ArraysTest, ThinningAnUnsharedArrayReusesItAndGivesWhatCopyingGives) {
    for (const char* call : kThinningCalls) {
        SCOPED_TRACE(call);
        run(fmt::format("$call = function ($given, $b) {{ $a = $given; $given = null; return {}; }};", call));
        const Callable thin = resolve_dynamic_call(*runtime().globals->find(*String::make("call")));
        int reuse_count = 0;
        for (int round = 0; round < 40; ++round) {
            const ArrayRef original = random_numbers(between(10, 40));
            const ArrayRef other = random_numbers(4);
            const Value copied = thin(original, other);
            ArrayRef unshared = original->copy();
            const Array* address = unshared.get();
            const Value reused = thin(std::move(unshared), other);
            expect_indistinguishable(reused.as_array(), copied.as_array());
            reuse_count += &reused.as_array() == address ? 1 : 0;
        }
        EXPECT_GT(reuse_count, 5);
    }
}

TEST_F(ArraysTest, ReusingAnArgumentGivesWhatCopyingItGives) {
    for (const char* name :
         {"array_merge", "array_replace", "array_slice", "array_pad", "array_reverse", "array_values"}) {
        SCOPED_TRACE(name);
        const Callable function = resolve_dynamic_call(name);
        int reuse_count = 0;
        for (int round = 0; round < 400; ++round) {
            std::vector<Value> owned = random_arguments(name);
            std::vector<Value> shared = owned;
            const ArrayRef original = owned[0].as_array().copy();
            shared[0] = original;
            const Value copied = function.call(shared);
            expect_indistinguishable(*original, owned[0].as_array());

            const Array* address = &owned[0].as_array();
            const Value reused = function.call(owned);
            expect_indistinguishable(reused.as_array(), copied.as_array());
            reuse_count += &reused.as_array() == address ? 1 : 0;
        }
        EXPECT_GT(reuse_count, 50);
    }
}

TEST_F(ArraysTest, RadixSortAgreesWithAStableSortByComparison) {
    for (int round = 0; round < 60; ++round) {
        const ArrayRef subjects = Array::make();
        for (int64_t count = between(8, round < 54 ? 400 : 6000); count > 0; --count) {
            subjects->append(random_subject(round % 3));
        }
        const Collation collation = Collation::of(kSortRegular, round % 2 == 0);
        Positions actual = positions_of(*subjects);
        Positions expected = actual;
        std::sort(expected.begin(), expected.end(), [&](uint32_t left, uint32_t right) {
            const int order = collation(subjects->value_at(left), subjects->value_at(right));
            return order != 0 ? order < 0 : left < right;
        });
        ASSERT_TRUE(try_radix_sort(*subjects, actual, collation));
        EXPECT_EQ(actual, expected);
    }
}

TEST_F(ArraysTest, HybridSortKeepsEveryItemWhateverTheComparisonSays) {
    for (int round = 0; round < 200; ++round) {
        Positions all(static_cast<size_t>(between(0, round < 194 ? 60 : 1500)));
        std::iota(all.begin(), all.end(), 0);
        Positions items = all;
        sort_unstably(items,
                      [&](uint32_t /*left*/, uint32_t /*right*/) { return between(round % 3 - 1, 1); });
        sort_stably(items, [](uint32_t /*left*/, uint32_t /*right*/) { return 0; });
        EXPECT_EQ(items, all);
    }
}

} // namespace
} // namespace calf::arrays

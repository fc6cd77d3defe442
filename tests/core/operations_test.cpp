#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <random>

#include "library/random/random.h"
#include "library/standard/math/rounding.h"
#include "runtime/operations/comparison.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/operators.h"
#include "runtime/settings/quantity.h"
#include "runtime/traces/traces.h"
#include "tests/support/harness.h"

namespace calf {
namespace {

constexpr int kRounds = 2000;

class Operations : public RuntimeTest {
protected:
    // Of any width, so that both small results and overflows are common.
    int64_t any_int() { return static_cast<int64_t>(random_()) >> random_() % 64; }
    double any_finite_float() {
        const auto number = std::bit_cast<double>(random_());
        return std::isfinite(number) ? number : 0.5;
    }

private:
    std::mt19937_64 random_{1};
};

TEST_F(Operations, ShortestFloatTextReadsBackExactly) {
    for (int round = 0; round < kRounds; ++round) {
        const double number = any_finite_float();
        ASSERT_EQ(to_float(format_float(number, -1)), number);
    }
}

TEST_F(Operations, IntTextReadsBackAsTheSameInt) {
    for (int round = 0; round < kRounds; ++round) {
        const int64_t number = any_int();
        ASSERT_TRUE(strictly_equal(parse_numeric(*int_to_string(number)), number)) << number;
    }
}

TEST_F(Operations, NumericStringsCompareAsTheirNumbers) {
    for (int round = 0; round < kRounds; ++round) {
        const int64_t left = any_int();
        const int64_t right = any_int();
        ASSERT_EQ(compare(int_to_string(left), int_to_string(right)), compare(left, right));
        ASSERT_EQ(compare(left, int_to_string(right)), -compare(int_to_string(right), left));
    }
}

TEST_F(Operations, ProductIsAnIntExactlyWhenItFits) {
    for (int round = 0; round < kRounds; ++round) {
        const int64_t left = any_int();
        const int64_t right = any_int();
        const __int128_t exact = __int128_t{left} * right;
        const Value product = multiply(left, right);
        ASSERT_EQ(product.is_int(), exact >= INT64_MIN && exact <= INT64_MAX);
        ASSERT_DOUBLE_EQ(to_float(product), static_cast<double>(exact));
    }
}

TEST_F(Operations, FloatsOutOfRangeWrapAround) {
    EXPECT_EQ(float_to_int(0x1p63), INT64_MIN);
    EXPECT_EQ(float_to_int(0x1p64 + 4096), 4096);
    EXPECT_EQ(float_to_int(-0x1p64 - 4096), -4096);
    EXPECT_EQ(float_to_int(INFINITY), 0);
}

TEST_F(Operations, RoundingTwiceChangesNothing) {
    for (int round = 0; round < kRounds; ++round) {
        const int places = round % 7 - 2;
        const double once = round_to_places(static_cast<double>(any_int() % 1000000000) / 997, places);
        ASSERT_EQ(round_to_places(once, places), once);
    }
}

TEST_F(Operations, RandomNumbersStayInTheirRange) {
    for (int round = 0; round < kRounds; ++round) {
        const auto [min, max] = std::minmax({any_int(), any_int()});
        const int64_t drawn = random_in_range(min, max);
        ASSERT_TRUE(drawn >= min && drawn <= max) << min << ' ' << max;
    }
}

TEST_F(Operations, ChainingExceptionsNeverClosesACycle) {
    const ObjectRef outer = make_exception("Exception", "outer");
    const ObjectRef inner = make_exception("Error", "inner");
    chain_previous(*outer, inner);
    chain_previous(*inner, outer);
    chain_previous(*outer, inner);
    EXPECT_TRUE(strictly_equal(throwable_slot(*outer, ThrowableSlot::Previous), inner));
    EXPECT_TRUE(throwable_slot(*inner, ThrowableSlot::Previous).is_null());
}

TEST(Quantity, ReadsBasesAndMultipliers) {
    EXPECT_EQ(parse_quantity(" 128M ").value, 128 << 20);
    EXPECT_EQ(parse_quantity("-0x10k").value, -16 * 1024);
    EXPECT_EQ(parse_quantity("010").value, 8);
    EXPECT_TRUE(parse_quantity("1g").complaint.empty());
    EXPECT_FALSE(parse_quantity("1x").complaint.empty());
}

} // namespace
} // namespace calf

#include "library/json/json.h"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <random>
#include <string>

#include "runtime/operations/comparison.h"
#include "runtime/values/array.h"
#include "tests/support/harness.h"

namespace calf::json {
namespace {

constexpr int64_t kDepth = 512;

class Generator {
public:
    explicit Generator(uint64_t seed) : random_(seed) {}

    size_t below(size_t bound) { return random_() % bound; }

    // Any mix of the flags that change only how a value is spelled.
    int64_t spelling_flags() {
        constexpr int64_t kSpellings = kHexTag | kHexAmp | kHexApos | kHexQuot | kForceObject |
                                       kUnescapedSlashes | kPrettyPrint | kUnescapedUnicode |
                                       kUnescapedLineTerminators;
        return (static_cast<int64_t>(random_()) & kSpellings) | kPreserveZeroFraction;
    }

    Value value(int depth = 0) {
        switch (below(depth < 4 ? 8 : 5)) {
        case 0:
            return below(3) == 0 ? Value() : Value(below(2) == 0);
        case 1:
            return static_cast<int64_t>(random_()) >> below(64);
        case 2:
            return number();
        case 3:
        case 4:
            return text();
        default:
            return array(depth);
        }
    }

private:
    double number() {
        const auto any = std::bit_cast<double>(random_());
        return std::isfinite(any) && below(2) == 0 ? any : static_cast<double>(below(4000)) / 8;
    }

    std::string text() {
        constexpr std::string_view kWide[] = {"é", "€", "\u2028", "\uFFFF", "\U0001F600", "\U0010FFFF"};
        std::string result;
        for (size_t count = below(8); count > 0; --count) {
            if (below(4) == 0) {
                result += kWide[below(std::size(kWide))];
            } else {
                result += static_cast<char>(below(128));
            }
        }
        return result;
    }

    ArrayRef array(int depth) {
        ArrayRef result = Array::make();
        const bool is_list = below(2) == 0;
        for (size_t count = below(5); count > 0; --count) {
            const std::string key = is_list ? std::to_string(result->size()) : text();
            result->set(key, value(depth + 1));
        }
        return result;
    }

    std::mt19937_64 random_;
};

using JsonTest = RuntimeTest;

TEST_F(JsonTest, DecodingUndoesEncoding) {
    Generator generator(8259);
    for (int round = 0; round < 3000; ++round) {
        const Value original = generator.value();
        const Result text = encode(original, generator.spelling_flags(), kDepth);
        ASSERT_EQ(text.error, Error::None);
        const Result copy = decode(text.value.as_string(), kObjectAsArray, kDepth);
        ASSERT_EQ(copy.error, Error::None) << text.value.as_string().view();
        ASSERT_TRUE(strictly_equal(copy.value, original)) << text.value.as_string().view();
    }
}

TEST_F(JsonTest, NoPrefixOfAnArrayDecodes) {
    Generator generator(4627);
    for (int round = 0; round < 500; ++round) {
        const Result whole = encode(Array::list_of({generator.value()}), generator.spelling_flags(), kDepth);
        const std::string_view text = whole.value.as_string();
        const StringRef prefix = String::make(text.substr(0, generator.below(text.size())));
        EXPECT_NE(decode(*prefix, kObjectAsArray, kDepth).error, Error::None) << prefix->view();
    }
}

} // namespace
} // namespace calf::json

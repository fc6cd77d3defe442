#include "runtime/values/key_hash.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

namespace calf {
namespace {

TEST(KeyHash, EachSecretIsNew) {
    const KeyHashSecret other;
    EXPECT_NE(other.for_ints, key_hash_secret.for_ints);
    EXPECT_NE(other.for_strings, key_hash_secret.for_strings);
}

TEST(KeyHash, IntsOfAnyStrideAreScattered) {
    constexpr uint32_t kCount = 4096;
    for (int shift = 0; shift <= 51; ++shift) {
        std::vector<int> chain_lengths(kCount);
        for (int64_t step = 0; step < kCount; ++step) {
            ++chain_lengths[hash_of_int_key(step << shift, kCount - 1) % kCount];
        }
        EXPECT_LT(*std::max_element(chain_lengths.begin(), chain_lengths.end()), 64) << shift;
    }
}

} // namespace
} // namespace calf

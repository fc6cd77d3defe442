#pragma once

#include <array>
#include <cstdint>

namespace calf {

// Random for each process, so that nobody can prepare keys that collide. No output may depend on a hash.
struct KeyHashSecret {
    KeyHashSecret();

    uint64_t for_ints = 0;
    std::array<unsigned char, 192> for_strings{};
};

[[gnu::visibility("hidden")]] extern const KeyHashSecret key_hash_secret;

// For a table of `mask` + 1 chains. Keys that differ only within the mask never collide, and stay neighbours
// for the cache. The other bits move them by a secret distance.
inline uint32_t hash_of_int_key(int64_t key, uint32_t mask) {
    constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    const auto bits = static_cast<uint64_t>(key);
    const auto product =
        static_cast<unsigned __int128>((bits | mask) ^ key_hash_secret.for_ints) * kGoldenRatio;
    return static_cast<uint32_t>(
        bits + (static_cast<uint64_t>(product >> 64) ^ (static_cast<uint64_t>(product) >> 32)));
}

} // namespace calf

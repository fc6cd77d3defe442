#pragma once

#include <nettle/nettle-meta.h>

#include <cstdint>
#include <span>
#include <string_view>

#include "library/hash/checksums.h"

namespace calf {

// Either a cryptographic hash from Nettle, or a checksum.
struct HashAlgorithm {
    std::string_view name;
    const nettle_hash* cryptographic = nullptr;
    const Checksum* checksum = nullptr;
};

std::span<const HashAlgorithm> hash_algorithms();
// In any case. Null for an unknown name.
const HashAlgorithm* find_hash_algorithm(std::string_view name);

// As the C libraries take them.
inline const uint8_t* bytes_of(std::string_view text) {
    return reinterpret_cast<const uint8_t*>(text.data());
}

} // namespace calf

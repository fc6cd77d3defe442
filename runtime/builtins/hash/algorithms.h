#pragma once

#include <nettle/nettle-meta.h>

#include <cstdint>
#include <span>
#include <string_view>

#include "runtime/values/array.h"

namespace calf {

// Either a cryptographic hash from Nettle, or a checksum.
struct HashAlgorithm {
    std::string_view name;
    const nettle_hash* cryptographic = nullptr;
    StringRef (*checksum)(std::string_view data, const Array& options) = nullptr;
};

std::span<const HashAlgorithm> hash_algorithms();
// In any case. Null for an unknown name.
const HashAlgorithm* find_hash_algorithm(std::string_view name);

uint32_t crc32_of(std::string_view data);

// These give raw bytes.
StringRef digest_of(const nettle_hash& hash, std::string_view data);
StringRef hmac_of(const nettle_hash& hash, std::string_view key, std::string_view data);
StringRef pbkdf2_of(const nettle_hash& hash, std::string_view password, std::string_view salt,
                    uint32_t iterations, size_t size);

} // namespace calf

#include "library/hash/algorithms.h"

#include <libdeflate.h>
#include <xxhash.h>

#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

template <typename... Words>
StringRef big_endian(Words... words) {
    StringBuilder out((sizeof words + ...));
    const auto write = [&out](auto word) {
        for (int shift = 8 * (sizeof word - 1); shift >= 0; shift -= 8) {
            out << static_cast<char>(word >> shift);
        }
    };
    (write(words), ...);
    return out.take();
}

StringRef crc32_checksum(std::string_view data, const Array& /*options*/) {
    return big_endian(crc32_of(data));
}

StringRef adler32_checksum(std::string_view data, const Array& /*options*/) {
    return big_endian(libdeflate_adler32(1, data.data(), data.size()));
}

// FNV-1a mixes each byte in before it multiplies, and FNV-1 after.
template <typename Word, bool MixesFirst>
StringRef fnv_checksum(std::string_view data, const Array& /*options*/) {
    constexpr Word kPrime = sizeof(Word) == 4 ? 0x01000193 : 0x100000001b3;
    Word hash = sizeof(Word) == 4 ? 0x811c9dc5 : 0xcbf29ce484222325;
    for (unsigned char byte : data) {
        hash = MixesFirst ? (hash ^ byte) * kPrime : (hash * kPrime) ^ byte;
    }
    return big_endian(hash);
}

uint64_t seed_in(const Array& options) {
    const Value* seed = options.is_empty() ? nullptr : options.find("seed");
    return seed && seed->deref().is_int() ? seed->deref().as_int() : 0;
}

// Null if the options give none.
StringRef secret_in(const Array& options, std::string_view algorithm) {
    constexpr size_t kLongestSecret = 256;
    const Value* option = options.is_empty() ? nullptr : options.find("secret");
    if (!option) return nullptr;
    if (options.find("seed"))
        throw_error("{}: Only one of seed or secret is to be passed for initialization", algorithm);
    const StringRef secret = to_string(*option);
    if (secret->size() < XXH3_SECRET_SIZE_MIN) {
        throw_error("{}: Secret length must be >= {} bytes, {} bytes passed", algorithm, XXH3_SECRET_SIZE_MIN,
                    secret->size());
    }
    if (secret->size() > kLongestSecret) {
        function_warning("{}: Secret content exceeding {} bytes discarded", algorithm, kLongestSecret);
    }
    return String::make(secret->view().substr(0, kLongestSecret));
}

StringRef xxh32_checksum(std::string_view data, const Array& options) {
    return big_endian(XXH32(data.data(), data.size(), static_cast<uint32_t>(seed_in(options))));
}

StringRef xxh64_checksum(std::string_view data, const Array& options) {
    return big_endian(XXH64(data.data(), data.size(), seed_in(options)));
}

StringRef xxh3_checksum(std::string_view data, const Array& options) {
    const StringRef secret = secret_in(options, "xxh3");
    return big_endian(secret
                          ? XXH3_64bits_withSecret(data.data(), data.size(), secret->data(), secret->size())
                          : XXH3_64bits_withSeed(data.data(), data.size(), seed_in(options)));
}

StringRef xxh128_checksum(std::string_view data, const Array& options) {
    const StringRef secret = secret_in(options, "xxh128");
    const XXH128_hash_t hash =
        secret ? XXH3_128bits_withSecret(data.data(), data.size(), secret->data(), secret->size())
               : XXH3_128bits_withSeed(data.data(), data.size(), seed_in(options));
    return big_endian(hash.high64, hash.low64);
}

constexpr HashAlgorithm kAlgorithms[] = {
    {"md2", &nettle_md2},
    {"md4", &nettle_md4},
    {"md5", &nettle_md5},
    {"sha1", &nettle_sha1},
    {"sha224", &nettle_sha224},
    {"sha256", &nettle_sha256},
    {"sha384", &nettle_sha384},
    {"sha512/224", &nettle_sha512_224},
    {"sha512/256", &nettle_sha512_256},
    {"sha512", &nettle_sha512},
    {"sha3-224", &nettle_sha3_224},
    {"sha3-256", &nettle_sha3_256},
    {"sha3-384", &nettle_sha3_384},
    {"sha3-512", &nettle_sha3_512},
    {"ripemd160", &nettle_ripemd160},
    {.name = "adler32", .checksum = adler32_checksum},
    {.name = "crc32b", .checksum = crc32_checksum},
    {.name = "fnv132", .checksum = fnv_checksum<uint32_t, false>},
    {.name = "fnv1a32", .checksum = fnv_checksum<uint32_t, true>},
    {.name = "fnv164", .checksum = fnv_checksum<uint64_t, false>},
    {.name = "fnv1a64", .checksum = fnv_checksum<uint64_t, true>},
    {.name = "xxh32", .checksum = xxh32_checksum},
    {.name = "xxh64", .checksum = xxh64_checksum},
    {.name = "xxh3", .checksum = xxh3_checksum},
    {.name = "xxh128", .checksum = xxh128_checksum},
};

} // namespace

std::span<const HashAlgorithm> hash_algorithms() {
    return kAlgorithms;
}

const HashAlgorithm* find_hash_algorithm(std::string_view name) {
    for (const HashAlgorithm& algorithm : kAlgorithms) {
        if (algorithm.name.size() == name.size() && equals_ignoring_case(algorithm.name, name))
            return &algorithm;
    }
    return nullptr;
}

uint32_t crc32_of(std::string_view data) {
    return libdeflate_crc32(0, data.data(), data.size());
}

} // namespace calf

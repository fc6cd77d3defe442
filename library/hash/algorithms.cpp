#include "library/hash/algorithms.h"

#include "runtime/values/ascii.h"

namespace calf {
namespace {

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
    {.name = "adler32", .checksum = &kAdler32},
    {.name = "crc32", .checksum = &kCrc32Bzip2},
    {.name = "crc32b", .checksum = &kCrc32},
    {.name = "crc32c", .checksum = &kCrc32Castagnoli},
    {.name = "fnv132", .checksum = &kFnv132},
    {.name = "fnv1a32", .checksum = &kFnv1a32},
    {.name = "fnv164", .checksum = &kFnv164},
    {.name = "fnv1a64", .checksum = &kFnv1a64},
    {.name = "joaat", .checksum = &kJenkins},
    {.name = "murmur3a", .checksum = &kMurmur3a},
    {.name = "murmur3c", .checksum = &kMurmur3c},
    {.name = "murmur3f", .checksum = &kMurmur3f},
    {.name = "xxh32", .checksum = &kXxh32},
    {.name = "xxh64", .checksum = &kXxh64},
    {.name = "xxh3", .checksum = &kXxh3},
    {.name = "xxh128", .checksum = &kXxh128},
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

} // namespace calf

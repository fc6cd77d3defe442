#include <nettle/memops.h>

#include "runtime/binding/library.h"
#include "runtime/builtins/builtins.h"
#include "runtime/builtins/hash/algorithms.h"
#include "runtime/builtins/strings/text.h"
#include "runtime/operations/conversions.h"

namespace calf {
namespace {

StringRef presented(StringRef digest, bool is_binary) {
    return is_binary ? std::move(digest) : to_hex(*digest);
}

const nettle_hash& cryptographic_hash(std::string_view name) {
    const HashAlgorithm* algorithm = find_hash_algorithm(name);
    if (!algorithm || !algorithm->cryptographic)
        throw_argument_value_error(1, "must be a valid cryptographic hashing algorithm");
    return *algorithm->cryptographic;
}

template <const nettle_hash* Hash>
StringRef named_digest(std::string_view data, bool is_binary) {
    return presented(digest_of(*Hash, data), is_binary);
}

StringRef hash(std::string_view name, std::string_view data, bool is_binary, const Array& options) {
    const HashAlgorithm* algorithm = find_hash_algorithm(name);
    if (!algorithm) throw_argument_value_error(1, "must be a valid hashing algorithm");
    return presented(algorithm->cryptographic ? digest_of(*algorithm->cryptographic, data)
                                              : algorithm->checksum(data, options),
                     is_binary);
}

StringRef hash_hmac(std::string_view name, std::string_view data, std::string_view key, bool is_binary) {
    return presented(hmac_of(cryptographic_hash(name), key, data), is_binary);
}

// `length` counts the characters of the result, whether bytes or hex digits.
StringRef hash_pbkdf2(std::string_view name, std::string_view password, std::string_view salt,
                      int64_t iterations, int64_t length, bool is_binary, const Array& /*options*/) {
    const nettle_hash& hash = cryptographic_hash(name);
    if (iterations < 1) throw_argument_value_error(4, "must be greater than 0");
    if (iterations > UINT32_MAX)
        throw_argument_value_error(4, "must be less than or equal to {}", UINT32_MAX);
    if (length < 0) throw_argument_value_error(5, "must be greater than or equal to 0");
    const size_t size = length == 0 ? hash.digest_size : length - (is_binary ? 0 : length / 2);
    StringRef key =
        presented(pbkdf2_of(hash, password, salt, static_cast<uint32_t>(iterations), size), is_binary);
    if (length > 0) key->set_size(length);
    return key;
}

// Takes its strings untyped, since PHP coerces nothing here.
bool hash_equals(const Value& known, const Value& given) {
    if (!known.is_string())
        throw_argument_type_error(1, "must be of type string, {} given", type_name(known));
    if (!given.is_string())
        throw_argument_type_error(2, "must be of type string, {} given", type_name(given));
    const size_t size = known.as_string().size();
    return size == given.as_string().size() &&
           memeql_sec(known.as_string().data(), given.as_string().data(), size);
}

template <bool OnlyCryptographic>
ArrayRef algorithm_names() {
    ArrayRef names = Array::make();
    for (const HashAlgorithm& algorithm : hash_algorithms()) {
        if (algorithm.cryptographic || !OnlyCryptographic) names->append(algorithm.name);
    }
    return names;
}

constexpr Builtin kFunctions[] = {
    builtin<crc32_of>("crc32(string $string): int"),
    builtin<named_digest<&nettle_md5>>("md5(string $string, bool $binary = false): string"),
    builtin<named_digest<&nettle_sha1>>("sha1(string $string, bool $binary = false): string"),
    builtin<hash>("hash(string $algo, string $data, bool $binary = false, array $options = []): string"),
    builtin<hash_hmac>("hash_hmac(string $algo, string $data, string $key, bool $binary = false): string"),
    builtin<hash_pbkdf2>("hash_pbkdf2(string $algo, string $password, string $salt, int $iterations, "
                         "int $length = 0, bool $binary = false, array $options = []): string"),
    builtin<hash_equals>("hash_equals($known_string, $user_string): bool"),
    builtin<algorithm_names<false>>("hash_algos(): array"),
    builtin<algorithm_names<true>>("hash_hmac_algos(): array"),
};

} // namespace

void add_hash_builtins(Library& library) {
    library.add("hash", kFunctions);
}

} // namespace calf

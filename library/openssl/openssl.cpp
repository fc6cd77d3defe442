// Digests, random bytes, and what OpenSSL tells of itself.
#include "library/openssl/openssl.h"

#include <set>

#include "library/hash/algorithms.h"
#include "library/random/random.h"
#include "library/standard/strings/text.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace openssl {
namespace {

// Null after a warning.
const EVP_MD* find_digest(const String& name) {
    const EVP_MD* kind = crypto().EVP_get_digestbyname(name.c_str());
    if (kind == nullptr) function_warning("Unknown digest algorithm");
    return kind;
}

Value digest(std::string_view text, const String& name, bool is_binary) {
    const EVP_MD* kind = find_digest(name);
    StringRef bytes = String::uninitialized(EVP_MAX_MD_SIZE);
    unsigned size = 0;
    if (kind == nullptr ||
        crypto().EVP_Digest(text.data(), text.size(), writable(bytes), &size, kind, nullptr) != 1)
        return false;
    bytes->set_size(size);
    return is_binary ? bytes : to_hex(*bytes);
}

Value derive_key(std::string_view password, std::string_view salt, int64_t size, int64_t iterations,
                 const String& name) {
    if (size <= 0 || size > INT_MAX) throw_argument_value_error(3, "must be greater than 0");
    if (iterations > INT_MAX) throw_argument_value_error(4, "is too long");
    const EVP_MD* kind = find_digest(name);
    const StringRef key = String::uninitialized(size);
    const bool is_derived =
        kind != nullptr && iterations > 0 &&
        crypto().PKCS5_PBKDF2_HMAC(password.data(), checked_size(password, 1), bytes_of(salt),
                                   checked_size(salt, 2), static_cast<int>(iterations), kind,
                                   static_cast<int>(size), writable(key)) == 1;
    return is_derived ? Value(key) : Value(false);
}

StringRef random_bytes(int64_t size, Reference* is_strong) {
    if (size <= 0 || size > INT_MAX) throw_argument_value_error(1, "must be greater than 0");
    StringRef bytes = String::uninitialized(size);
    fill_with_secure_random(bytes->mutable_data(), bytes->size());
    if (is_strong != nullptr) is_strong->assign(true);
    return bytes;
}

Value next_error() {
    const unsigned long code = crypto().ERR_get_error();
    if (code == 0) return false;
    std::array<char, 256> text{};
    crypto().ERR_error_string_n(code, text.data(), text.size());
    return text.data();
}

template <int Kind>
ArrayRef list_methods(bool with_aliases) {
    struct Names {
        bool with_aliases;
        std::set<std::string> found;
    } names{with_aliases};
    crypto().OPENSSL_init_crypto(OPENSSL_INIT_ADD_ALL_CIPHERS | OPENSSL_INIT_ADD_ALL_DIGESTS, nullptr);
    const auto note = [](const OBJ_NAME* name, void* context) {
        auto& all = *static_cast<Names*>(context);
        if (name->alias == 0 || all.with_aliases) all.found.insert(lowercase(name->name));
    };
    crypto().OBJ_NAME_do_all(Kind, note, &names);
    ArrayRef listed = Array::make();
    for (const std::string& name : names.found) {
        if (crypto().is_available(Kind, name.c_str())) listed->append(name);
    }
    return listed;
}

constexpr Builtin kFunctions[] = {
    builtin<digest>("openssl_digest(string $data, string $digest_algo, bool $binary = false): string|false"),
    builtin<derive_key>(
        "openssl_pbkdf2(#[SensitiveParameter] string $password, string $salt, int $key_length, "
        "int $iterations, string $digest_algo = 'sha1'): string|false"),
    builtin<random_bytes>("openssl_random_pseudo_bytes(int $length, &$strong_result = null): string"),
    builtin<next_error>("openssl_error_string(): string|false"),
    builtin<list_methods<OBJ_NAME_TYPE_MD_METH>>("openssl_get_md_methods(bool $aliases = false): array"),
    builtin<list_methods<OBJ_NAME_TYPE_CIPHER_METH>>(
        "openssl_get_cipher_methods(bool $aliases = false): array"),
};

constexpr BuiltinConstant kConstants[] = {
    {"OPENSSL_VERSION_TEXT", std::string_view(OPENSSL_VERSION_TEXT)},
    {"OPENSSL_VERSION_NUMBER", int64_t{OPENSSL_VERSION_NUMBER}},
};

} // namespace
} // namespace openssl

void add_openssl_builtins(Library& library) {
    library.add("OpenSSL", openssl::kFunctions);
    library.add(openssl::kConstants);
    openssl::add_cipher_functions(library);
    openssl::add_certificate_functions(library);
}

} // namespace calf

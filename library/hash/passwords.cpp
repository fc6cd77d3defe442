#include "library/hash/passwords.h"

#include <nettle/memops.h>

#include <cstdio>
#include <memory>

#include "library/random/random.h"
#include "modules/passwords.h"
#include "runtime/binding/library.h"
#include "runtime/loading/modules.h"
#include "runtime/operations/conversions.h"

namespace calf {
namespace {

constexpr std::string_view kBcrypt = "2y";
constexpr std::string_view kArgon2i = "argon2i";
constexpr std::string_view kArgon2id = "argon2id";

// The defaults are PHP's. Bcrypt has only the first.
struct Costs {
    bool operator==(const Costs&) const = default;

    int64_t rounds = 12;
    int64_t memory = 65536; // In KB.
    int64_t time = 4;
    int64_t threads = 1;
};

const PasswordsModule& hashers() {
    return require_module<PasswordsModule>();
}

// Nothing for a setting that PHP refuses. libcrypt knows more methods, and takes only short input.
std::optional<std::string> crypt_with(const String& password, std::string_view setting) {
    constexpr size_t kLongestSetting = 123;
    constexpr size_t kBcryptKeySize = 72;
    if (setting.starts_with('$') && setting.find_first_of("1256") != 1) return std::nullopt;
    const bool reads_all = setting.starts_with('_') || (setting.starts_with('$') && setting[1] != '2');
    const std::string key(password.view().substr(0, reads_all ? password.size() : kBcryptKeySize));
    const auto scratch = std::make_unique<crypt_data>();
    const std::string salt(setting.substr(0, setting.find_first_of("$_") == 0 ? kLongestSetting : 2));
    const char* hash = hashers().crypt_rn(key.c_str(), salt.c_str(), scratch.get(), sizeof *scratch);
    return hash ? std::optional<std::string>(hash) : std::nullopt;
}

std::string crypt_text(const String& password, std::string_view salt) {
    return crypt_with(password, salt).value_or(salt.starts_with("*0") ? "*1" : "*0");
}

// Empty if there is no such algorithm.
std::string_view algorithm_for(const Value& choice) {
    constexpr std::string_view kByNumber[] = {kBcrypt, kBcrypt, kArgon2i, kArgon2id};
    if (choice.is_null()) return kBcrypt;
    for (int64_t number = 0; number < std::ssize(kByNumber); ++number) {
        const std::string_view name = kByNumber[number];
        if (choice.is_int() ? choice.as_int() == number : choice.as_string().view() == name) return name;
    }
    return {};
}

std::string_view algorithm_of(std::string_view hash) {
    constexpr size_t kBcryptHashSize = 60;
    if (hash.starts_with("$2y$") && hash.size() == kBcryptHashSize) return kBcrypt;
    if (hash.starts_with("$argon2i$")) return kArgon2i;
    return hash.starts_with("$argon2id$") ? kArgon2id : std::string_view();
}

Costs costs_of(const String& hash) {
    Costs costs;
    const auto read = [&hash](std::string_view label, int64_t& cost) {
        const size_t at = hash.view().find(label);
        if (at != std::string_view::npos) cost = std::strtoll(hash.c_str() + at + label.size(), nullptr, 10);
    };
    read("$2y$", costs.rounds);
    read("$m=", costs.memory);
    read(",t=", costs.time);
    read(",p=", costs.threads);
    return costs;
}

Costs costs_in(const Array& options, std::string_view algorithm) {
    Costs costs;
    const auto read = [&options](std::string_view name, int64_t& cost) {
        if (const Value* option = options.find(name)) cost = to_int(*option);
    };
    if (algorithm == kBcrypt) {
        read("cost", costs.rounds);
    } else {
        read("memory_cost", costs.memory);
        read("time_cost", costs.time);
        read("threads", costs.threads);
    }
    return costs;
}

using Salt = std::array<char, 16>;

Salt make_salt(const Array& options) {
    if (options.find("salt")) {
        function_warning(
            "The \"salt\" option has been ignored, since providing a custom salt is no longer supported");
    }
    Salt salt{};
    fill_with_secure_random(salt.data(), salt.size());
    return salt;
}

std::string hash_with_bcrypt(const String& password, const Array& options) {
    if (password.view().find('\0') != std::string_view::npos)
        throw_value_error("Bcrypt password must not contain null character");
    const int64_t cost = costs_in(options, kBcrypt).rounds;
    if (cost < 4 || cost > 31) throw_value_error("Invalid bcrypt cost parameter specified: {}", cost);
    const Salt salt = make_salt(options);
    char setting[CRYPT_GENSALT_OUTPUT_SIZE] = "";
    hashers().crypt_gensalt_rn("$2y$", cost, salt.data(), sizeof salt, setting, sizeof setting);
    const std::optional<std::string> hash = crypt_with(password, setting);
    if (!hash) throw_error("Password hashing failed for unknown reason");
    return *hash;
}

argon2_type argon2_type_of(std::string_view algorithm) {
    return algorithm == kArgon2i ? Argon2_i : Argon2_id;
}

std::string hash_with_argon2(const String& password, std::string_view algorithm, const Array& options) {
    constexpr size_t kDigestSize = 32;
    const Costs costs = costs_in(options, algorithm);
    if (costs.memory < ARGON2_MIN_MEMORY || costs.memory > UINT32_MAX)
        throw_value_error("Memory cost is outside of allowed memory range");
    if (costs.time < 1 || costs.time > UINT32_MAX)
        throw_value_error("Time cost is outside of allowed time range");
    if (costs.threads < 1 || costs.threads > ARGON2_MAX_LANES) throw_value_error("Invalid number of threads");
    const Salt salt = make_salt(options);
    char hash[256] = "";
    const int status = hashers().argon2_hash(
        costs.time, costs.memory, costs.threads, password.data(), password.size(), salt.data(), salt.size(),
        nullptr, kDigestSize, hash, sizeof hash, argon2_type_of(algorithm), ARGON2_VERSION_NUMBER);
    if (status != ARGON2_OK) throw_value_error("{}", hashers().argon2_error_message(status));
    return hash;
}

std::string password_hash(const String& password, const Value& choice, const Array& options) {
    const std::string_view algorithm = algorithm_for(choice);
    if (algorithm.empty()) throw_argument_value_error(2, "must be a valid password hashing algorithm");
    return algorithm == kBcrypt ? hash_with_bcrypt(password, options)
                                : hash_with_argon2(password, algorithm, options);
}

bool password_verify(const String& password, const String& hash) {
    const std::string_view algorithm = algorithm_of(hash);
    if (algorithm == kArgon2i || algorithm == kArgon2id)
        return hashers().argon2_verify(hash.c_str(), password.c_str(), password.size(),
                                       argon2_type_of(algorithm)) == ARGON2_OK;
    const std::optional<std::string> expected = crypt_with(password, hash);
    return expected && expected->size() == hash.size() &&
           memeql_sec(expected->data(), hash.data(), hash.size());
}

bool password_needs_rehash(const String& hash, const Value& choice, const Array& options) {
    const std::string_view algorithm = algorithm_for(choice);
    if (algorithm.empty()) return false;
    return algorithm != algorithm_of(hash) || costs_of(hash) != costs_in(options, algorithm);
}

ArrayRef password_get_info(const String& hash) {
    const std::string_view algorithm = algorithm_of(hash);
    const Costs costs = costs_of(hash);
    ArrayRef options = Array::make_hash();
    std::string_view name = "unknown";
    if (algorithm == kBcrypt) {
        name = "bcrypt";
        options->set("cost", costs.rounds);
    } else if (!algorithm.empty()) {
        name = algorithm;
        options->set("memory_cost", costs.memory);
        options->set("time_cost", costs.time);
        options->set("threads", costs.threads);
    }
    ArrayRef info = Array::make_hash();
    info->set("algo", algorithm.empty() ? Value() : Value(algorithm));
    info->set("algoName", name);
    info->set("options", std::move(options));
    return info;
}

ArrayRef password_algos() {
    return Array::list_of({kBcrypt, kArgon2i, kArgon2id});
}

constexpr Builtin kPasswordFunctions[] = {
    builtin<crypt_text>("crypt(#[SensitiveParameter] string $string, string $salt): string"),
    builtin<password_hash>("password_hash(#[SensitiveParameter] string $password, string|int|null $algo, "
                           "array $options = []): string"),
    builtin<password_verify>("password_verify(#[SensitiveParameter] string $password, string $hash): bool"),
    builtin<password_needs_rehash>(
        "password_needs_rehash(string $hash, string|int|null $algo, array $options = []): bool"),
    builtin<password_get_info>("password_get_info(string $hash): array"),
    builtin<password_algos>("password_algos(): array"),
};

constexpr BuiltinConstant kPasswordConstants[] = {
    {"PASSWORD_DEFAULT", kBcrypt},
    {"PASSWORD_BCRYPT", kBcrypt},
    {"PASSWORD_BCRYPT_DEFAULT_COST", Costs{}.rounds},
    {"PASSWORD_ARGON2I", kArgon2i},
    {"PASSWORD_ARGON2ID", kArgon2id},
    {"PASSWORD_ARGON2_DEFAULT_MEMORY_COST", Costs{}.memory},
    {"PASSWORD_ARGON2_DEFAULT_TIME_COST", Costs{}.time},
    {"PASSWORD_ARGON2_DEFAULT_THREADS", Costs{}.threads},
    {"PASSWORD_ARGON2_PROVIDER", std::string_view("standard")},
    {"CRYPT_SALT_LENGTH", int64_t{123}},
    {"CRYPT_STD_DES", int64_t{1}},
    {"CRYPT_EXT_DES", int64_t{1}},
    {"CRYPT_MD5", int64_t{1}},
    {"CRYPT_BLOWFISH", int64_t{1}},
    {"CRYPT_SHA256", int64_t{1}},
    {"CRYPT_SHA512", int64_t{1}},
};

} // namespace

void add_password_builtins(Library& library) {
    library.add("hash", kPasswordFunctions);
    library.add(kPasswordConstants);
}

} // namespace calf

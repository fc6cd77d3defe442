#include <nettle/memops.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "library/hash/algorithms.h"
#include "library/hash/digests.h"
#include "library/hash/passwords.h"
#include "library/library.h"
#include "library/standard/files/opening.h"
#include "library/standard/strings/text.h"
#include "runtime/binding/library.h"
#include "runtime/classes/class_table.h"
#include "runtime/errors/missing.h"
#include "runtime/limits/interrupts.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/string_builder.h"

namespace calf {
namespace {

constexpr int64_t kHmacFlag = 1;
constexpr size_t kChunkSize = 8192;

StringRef presented(StringRef digest, bool is_binary) {
    return is_binary ? std::move(digest) : to_hex(*digest);
}

const HashAlgorithm& algorithm_named(std::string_view name) {
    const HashAlgorithm* algorithm = find_hash_algorithm(name);
    if (!algorithm) note_missing(Missing::Hash, name);
    if (!algorithm) throw_argument_value_error(1, "must be a valid hashing algorithm");
    return *algorithm;
}

const nettle_hash& cryptographic_hash(std::string_view name) {
    const HashAlgorithm* algorithm = find_hash_algorithm(name);
    if (!algorithm) note_missing(Missing::Hash, name);
    if (!algorithm || !algorithm->cryptographic)
        throw_argument_value_error(1, "must be a valid cryptographic hashing algorithm");
    return *algorithm->cryptographic;
}

template <const nettle_hash* Hash>
StringRef named_digest(std::string_view data, bool is_binary) {
    return presented(Digest(*Hash).update(data).finish(), is_binary);
}

StringRef hash(std::string_view name, std::string_view data, bool is_binary, const Array& options) {
    const HashAlgorithm& algorithm = algorithm_named(name);
    if (algorithm.checksum) return presented(algorithm.checksum->of(data, options), is_binary);
    return presented(Digest(*algorithm.cryptographic).update(data).finish(), is_binary);
}

StringRef hash_hmac(std::string_view name, std::string_view data, std::string_view key, bool is_binary) {
    return presented(Digest(cryptographic_hash(name), key).update(data).finish(), is_binary);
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
    StringRef key = presented(
        Digest(hash, password).derive_key(salt, static_cast<uint32_t>(iterations), size), is_binary);
    if (length > 0) key->set_size(length);
    return key;
}

// RFC 5869. Nettle's HMAC starts afresh with the same key once it is finished.
StringRef hash_hkdf(std::string_view name, std::string_view key, int64_t length, std::string_view info,
                    std::string_view salt) {
    const nettle_hash& hash = cryptographic_hash(name);
    const int64_t longest = int64_t{hash.digest_size} * 255;
    if (key.empty()) throw_argument_value_error(2, "must not be empty");
    if (length < 0) throw_argument_value_error(3, "must be greater than or equal to 0");
    if (length > longest) throw_argument_value_error(3, "must be less than or equal to {}", longest);
    const size_t size = length == 0 ? hash.digest_size : length;
    Digest expander(hash, *Digest(hash, salt).update(key).finish());
    StringBuilder derived;
    StringRef block = String::empty();
    for (uint8_t round = 1; derived.size() < size; ++round) {
        block = expander.update(*block).update(info).update(*String::character(round)).finish();
        derived << *block;
    }
    derived.truncate(size);
    return derived.take();
}

// Takes its strings untyped, since PHP coerces nothing here.
bool hash_equals(const Value& known, const Value& given) {
    if (!known.is_string())
        throw_argument_type_error(1, "must be of type string, {} given", value_name(known));
    if (!given.is_string())
        throw_argument_type_error(2, "must be of type string, {} given", value_name(given));
    const size_t size = known.as_string().size();
    return size == given.as_string().size() &&
           memeql_sec(known.as_string().data(), given.as_string().data(), size);
}

// Any algorithm, over data that comes in pieces.
class Hasher {
public:
    explicit Hasher(const Digest& digest) : digest_(digest) {}
    Hasher(const HashAlgorithm& algorithm, const Array& options) {
        if (algorithm.cryptographic) {
            digest_.emplace(*algorithm.cryptographic);
        } else {
            checksum_ = algorithm.checksum->start(options);
        }
    }
    Hasher(const Hasher& other)
        : digest_(other.digest_), checksum_(other.checksum_ ? other.checksum_->copy() : nullptr) {}
    Hasher(Hasher&&) = default;
    Hasher& operator=(Hasher other) {
        digest_ = other.digest_;
        checksum_ = std::move(other.checksum_);
        return *this;
    }

    void update(std::string_view data) {
        if (digest_) {
            digest_->update(data);
        } else {
            checksum_->update(data);
        }
    }
    StringRef finish() { return digest_ ? digest_->finish() : checksum_->finish(); }

    bool is_hmac() const { return digest_ && digest_->is_hmac(); }
    ArrayRef save() { return digest_ ? digest_->save() : checksum_->save(); }
    int restore(const Array& saved) { return digest_ ? digest_->restore(saved) : checksum_->restore(saved); }

private:
    std::optional<Digest> digest_;
    std::unique_ptr<RunningChecksum> checksum_;
};

// What a file gives when it opens but cannot be read, as a folder does.
enum class IfUnreadable : uint8_t { Fail, HashWhatWasRead };

OrFalse<StringRef> hash_contents(Hasher hasher, files::Path path, bool is_binary,
                                 IfUnreadable if_unreadable) {
    const Ref<files::Stream> stream = files::open_stream(path, "rb");
    if (!stream) return {};
    StringRef chunk;
    while ((chunk = stream->read(kChunkSize)) && !chunk->is_empty()) {
        check_interrupt();
        hasher.update(*chunk);
    }
    if (!chunk && if_unreadable == IfUnreadable::Fail) return {};
    return presented(hasher.finish(), is_binary);
}

template <const nettle_hash* Hash>
OrFalse<StringRef> named_file_digest(files::Path path, bool is_binary) {
    return hash_contents(Hasher(Digest(*Hash)), path, is_binary, IfUnreadable::HashWhatWasRead);
}

OrFalse<StringRef> hash_file(std::string_view name, files::Path path, bool is_binary, const Array& options) {
    return hash_contents(Hasher(algorithm_named(name), options), path, is_binary, IfUnreadable::Fail);
}

OrFalse<StringRef> hash_hmac_file(std::string_view name, files::Path path, std::string_view key,
                                  bool is_binary) {
    return hash_contents(Hasher(Digest(cryptographic_hash(name), key)), path, is_binary, IfUnreadable::Fail);
}

struct HashContext : NativeState {
    static constexpr int64_t kFormat = 2;
    static constexpr std::string_view kNoHmac = "HashContext with HASH_HMAC option cannot be serialized";
    static constexpr std::string_view kIllFormed = "Incomplete or ill-formed serialization data";

    ArrayRef serialize() {
        if (hasher && hasher->is_hmac()) throw_new("Exception", kNoHmac);
        const ArrayRef state = hasher ? hasher->save() : nullptr;
        if (!state)
            throw_new("Exception",
                      fmt::format(R"(HashContext for algorithm "{}" cannot be serialized)", algorithm_name));
        return Array::list_of({algorithm_name, 0, state, kFormat, Array::empty()});
    }

    void unserialize(const Array& data) {
        if (hasher) throw_new("Exception", "HashContext::__unserialize called on initialized object");
        const auto field = [&data](int index, std::optional<Type> type) -> const Value& {
            const Value* value = data.find(index);
            if (!value || value->type() != type.value_or(value->type())) throw_new("Exception", kIllFormed);
            return *value;
        };
        const String& name = field(0, Type::String).as_string();
        const Value& state = field(2, std::nullopt);
        const bool has_state = field(3, Type::Int).as_int() == kFormat && state.is_array();
        field(4, Type::Array);
        if ((field(1, Type::Int).as_int() & kHmacFlag) != 0) throw_new("Exception", kNoHmac);
        const HashAlgorithm* algorithm = find_hash_algorithm(name);
        if (!algorithm) throw_new("Exception", "Unknown hash algorithm");

        Hasher restored(*algorithm, *Array::empty());
        if (const int code = has_state ? restored.restore(state.as_array()) : -1)
            throw_new("Exception", fmt::format(R"({} ("{}" code {}))", kIllFormed, algorithm->name, code));
        algorithm_name = algorithm->name;
        hasher = std::move(restored);
    }

    ArrayRef describe() const {
        ArrayRef info = Array::make_hash(1);
        info->set("algo", algorithm_name);
        return info;
    }

    std::string_view algorithm_name;
    std::optional<Hasher> hasher; // Until it is finalized.
};

ObjectRef make_context(std::string_view algorithm_name, Hasher hasher) {
    ObjectRef context = Object::make(builtin_class("HashContext"));
    context->native<HashContext>().algorithm_name = algorithm_name;
    context->native<HashContext>().hasher = std::move(hasher);
    return context;
}

Hasher& hasher_in(Object& context) {
    std::optional<Hasher>& hasher = context.native<HashContext>().hasher;
    if (!hasher) throw_argument_type_error(1, "must be a valid, non-finalized HashContext");
    return *hasher;
}

ObjectRef hash_init(std::string_view name, int64_t flags, std::string_view key, const Array& options) {
    const HashAlgorithm& algorithm = algorithm_named(name);
    if ((flags & kHmacFlag) == 0) return make_context(algorithm.name, Hasher(algorithm, options));
    if (!algorithm.cryptographic)
        throw_argument_value_error(1, "must be a cryptographic hashing algorithm if HMAC is requested");
    if (key.empty()) throw_argument_value_error(3, "must not be empty when HMAC is requested");
    return make_context(algorithm.name, Hasher(Digest(*algorithm.cryptographic, key)));
}

bool hash_update(Object& context, std::string_view data) {
    hasher_in(context).update(data);
    return true;
}

// A negative length is no limit. A user's stream may finalize the context, so each chunk asks for it anew.
int64_t hash_update_stream(Object& context, files::Stream& stream, int64_t length) {
    hasher_in(context);
    const auto limit = static_cast<size_t>(length);
    size_t total = 0;
    while (total < limit) {
        check_interrupt();
        const StringRef chunk = stream.read(std::min(kChunkSize, limit - total));
        if (!chunk || chunk->is_empty()) break;
        hasher_in(context).update(*chunk);
        total += chunk->size();
    }
    return static_cast<int64_t>(total);
}

bool hash_update_file(Object& context, files::Path path, files::Context stream_context) {
    hasher_in(context);
    const Ref<files::Stream> stream = files::open_stream(path, "rb", false, stream_context);
    if (stream) hash_update_stream(context, *stream, -1);
    return stream && stream->at_end();
}

ObjectRef hash_copy(Object& context) {
    return make_context(context.native<HashContext>().algorithm_name, hasher_in(context));
}

StringRef hash_final(Object& context, bool is_binary) {
    Hasher hasher = std::move(hasher_in(context));
    context.native<HashContext>().hasher.reset();
    return presented(hasher.finish(), is_binary);
}

void refuse_construction() {
    throw_new("Exception", "Illegal call to private/final constructor");
}

template <bool OnlyCryptographic>
ArrayRef algorithm_names() {
    ArrayRef names = Array::make();
    for (const HashAlgorithm& algorithm : hash_algorithms()) {
        if (algorithm.cryptographic || !OnlyCryptographic) names->append(algorithm.name);
    }
    return names;
}

constexpr Builtin kHashFunctions[] = {
    builtin<crc32_of>("crc32(string $string): int"),
    builtin<named_digest<&nettle_md5>>("md5(string $string, bool $binary = false): string"),
    builtin<named_digest<&nettle_sha1>>("sha1(string $string, bool $binary = false): string"),
    builtin<hash>("hash(string $algo, string $data, bool $binary = false, array $options = []): string"),
    builtin<hash_hmac>("hash_hmac(string $algo, string $data, #[SensitiveParameter] string $key, bool "
                       "$binary = false): string"),
    builtin<hash_pbkdf2>(
        "hash_pbkdf2(string $algo, #[SensitiveParameter] string $password, string $salt, int $iterations, "
        "int $length = 0, bool $binary = false, array $options = []): string"),
    builtin<hash_equals>(
        "hash_equals(#[SensitiveParameter] $known_string, #[SensitiveParameter] $user_string): bool"),
    builtin<named_file_digest<&nettle_md5>>("md5_file(string $filename, bool $binary = false): string|false"),
    builtin<named_file_digest<&nettle_sha1>>(
        "sha1_file(string $filename, bool $binary = false): string|false"),
    builtin<hash_file>(
        "hash_file(string $algo, string $filename, bool $binary = false, array $options = []): string|false"),
    builtin<hash_init>("hash_init(string $algo, int $flags = 0, #[SensitiveParameter] string $key = '', "
                       "array $options = []): HashContext"),
    builtin<hash_update>("hash_update(HashContext $context, string $data): true"),
    builtin<hash_update_stream>("hash_update_stream(HashContext $context, $stream, int $length = -1): int"),
    builtin<hash_update_file>(
        "hash_update_file(HashContext $context, string $filename, $stream_context = null): bool"),
    builtin<hash_hmac_file>("hash_hmac_file(string $algo, string $filename, #[SensitiveParameter] string "
                            "$key, bool $binary = false): string|false"),
    builtin<hash_hkdf>("hash_hkdf(string $algo, #[SensitiveParameter] string $key, int $length = 0, string "
                       "$info = '', string $salt = ''): string"),
    builtin<hash_copy>("hash_copy(HashContext $context): HashContext"),
    builtin<hash_final>("hash_final(HashContext $context, bool $binary = false): string"),
    builtin<algorithm_names<false>>("hash_algos(): array"),
    builtin<algorithm_names<true>>("hash_hmac_algos(): array"),
};

constexpr Builtin kContextMethods[] = {
    builtin<refuse_construction>("private __construct()"),
    builtin<&HashContext::serialize>("__serialize(): array"),
    builtin<&HashContext::unserialize>("__unserialize(array $data): void"),
    builtin<&HashContext::describe>("__debugInfo(): array"),
};

constexpr BuiltinClass kHashClasses[] = {{
    .header = "final class HashContext",
    .methods = kContextMethods,
    .native = &kLayoutOf<HashContext>,
}};

constexpr BuiltinConstant kHashConstants[] = {{"HASH_HMAC", kHmacFlag}};

} // namespace

void add_hash_builtins(Library& library) {
    library.add("hash", kHashFunctions);
    library.add(kHashClasses);
    library.add(kHashConstants);
    library.begin_extension("standard");
    add_password_builtins(library);
}

} // namespace calf

#include "library/hash/checksums.h"

#include <libdeflate.h>
#include <xxhash.h>

#include <functional>
#include <new>
#include <tuple>

#include "library/hash/murmur.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/string_builder.h"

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

StringRef big_endian(XXH128_hash_t hash) {
    return big_endian(hash.high64, hash.low64);
}

// One whose whole state is its result so far. `Advance` is as libdeflate_crc32().
template <auto First, auto Advance, auto Finish>
class WordChecksum final : public RunningChecksum {
public:
    static StringRef of(std::string_view data, const Array& /*options*/) {
        return big_endian(Finish(Advance(First, data.data(), data.size())));
    }
    static std::unique_ptr<RunningChecksum> start(const Array& /*options*/) {
        return std::make_unique<WordChecksum>();
    }

    void update(std::string_view data) override { word_ = Advance(word_, data.data(), data.size()); }
    StringRef finish() const override { return big_endian(Finish(word_)); }
    std::unique_ptr<RunningChecksum> copy() const override { return std::make_unique<WordChecksum>(*this); }

    ArrayRef save() const override {
        ArrayRef halves = Array::make();
        for (size_t half = 0; half < kHalfCount; ++half) {
            halves->append(static_cast<int32_t>(word_ >> 32 * half));
        }
        return halves;
    }

    int restore(const Array& saved) override {
        word_ = 0;
        for (size_t half = 0; half < kHalfCount; ++half) {
            const Value* bits = saved.find(half);
            if (!bits || !bits->is_int()) return -1000;
            word_ |= uint64_t{static_cast<uint32_t>(bits->as_int())} << 32 * half;
        }
        return 0;
    }

private:
    static constexpr size_t kHalfCount = sizeof First / sizeof(uint32_t);

    decltype(First) word_ = First;
};

template <auto First, auto Advance, auto Finish = std::identity{}>
constexpr Checksum kWordChecksum{WordChecksum<First, Advance, Finish>::of,
                                 WordChecksum<First, Advance, Finish>::start};

// What each byte adds to a CRC, given how one bit is shifted out.
consteval std::array<uint32_t, 256> crc_table(int byte_position, uint32_t (*shift)(uint32_t)) {
    std::array<uint32_t, 256> table{};
    for (uint32_t byte = 0; byte < table.size(); ++byte) {
        table[byte] = byte << byte_position;
        for (int bit = 0; bit < 8; ++bit) {
            table[byte] = shift(table[byte]);
        }
    }
    return table;
}

uint32_t advance_bzip2(uint32_t crc, const char* data, size_t size) {
    static constexpr auto kTable =
        crc_table(24, [](uint32_t word) { return word << 1 ^ (word >> 31) * 0x04c11db7U; });
    for (unsigned char byte : std::string_view(data, size)) {
        crc = crc << 8 ^ kTable[crc >> 24 ^ byte];
    }
    return crc;
}

// PHP writes this one with its low byte first.
uint32_t finish_bzip2(uint32_t crc) {
    return __builtin_bswap32(~crc);
}

uint32_t advance_castagnoli(uint32_t crc, const char* data, size_t size) {
    static constexpr auto kTable =
        crc_table(0, [](uint32_t word) { return word >> 1 ^ (word & 1) * 0x82f63b78U; });
    for (unsigned char byte : std::string_view(data, size)) {
        crc = crc >> 8 ^ kTable[(crc ^ byte) & 0xFF];
    }
    return crc;
}

uint32_t advance_jenkins(uint32_t hash, const char* data, size_t size) {
    for (unsigned char byte : std::string_view(data, size)) {
        hash += byte;
        hash += hash << 10;
        hash ^= hash >> 6;
    }
    return hash;
}

uint32_t finish_jenkins(uint32_t hash) {
    hash += hash << 3;
    hash ^= hash >> 11;
    return hash + (hash << 15);
}

// FNV-1a mixes each byte in before it multiplies, and FNV-1 after.
template <typename Word, bool MixesFirst>
Word advance_fnv(Word hash, const char* data, size_t size) {
    constexpr auto kPrime = static_cast<Word>(sizeof(Word) == 4 ? 0x01000193 : 0x100000001b3);
    for (unsigned char byte : std::string_view(data, size)) {
        hash = MixesFirst ? (hash ^ byte) * kPrime : (hash * kPrime) ^ byte;
    }
    return hash;
}

constexpr uint32_t kFnvBasis32 = 0x811c9dc5;
constexpr uint64_t kFnvBasis64 = 0xcbf29ce484222325;

// `effect` is what PHP says becomes of a seed that is no int.
uint64_t seed_in(const Array& options, std::string_view effect = "the same as setting the seed to 0") {
    const Value* seed = options.is_empty() ? nullptr : options.find("seed");
    if (seed == nullptr) return 0;
    if (seed->deref().is_int()) return seed->deref().as_int();
    deprecated("{}(): Passing a seed of a type other than int is deprecated because it is {}",
               running_function_name(), effect);
    return 0;
}

template <const auto& Variant>
class MurmurChecksum final : public RunningChecksum {
public:
    static StringRef of(std::string_view data, const Array& options) {
        MurmurChecksum sum(options);
        sum.update(data);
        return sum.finish();
    }
    static std::unique_ptr<RunningChecksum> start(const Array& options) {
        return std::make_unique<MurmurChecksum>(options);
    }

    explicit MurmurChecksum(const Array& options) : hash_(static_cast<uint32_t>(seed_in(options))) {}

    void update(std::string_view data) override { hash_.update(data); }
    StringRef finish() const override {
        return std::apply([](auto... words) { return big_endian(words...); }, hash_.finish());
    }
    std::unique_ptr<RunningChecksum> copy() const override { return std::make_unique<MurmurChecksum>(*this); }

private:
    murmur::Hash<Variant> hash_;
};

template <const auto& Variant>
constexpr Checksum kMurmurChecksum{MurmurChecksum<Variant>::of, MurmurChecksum<Variant>::start};

uint64_t xxh3_seed_in(const Array& options) {
    return seed_in(options, "ignored");
}

// Null if the options give none.
StringRef secret_in(const Array& options, std::string_view algorithm) {
    constexpr size_t kLongestSecret = 256;
    const Value* option = options.is_empty() ? nullptr : options.find("secret");
    if (!option) return nullptr;
    if (options.find("seed"))
        throw_error("{}: Only one of seed or secret is to be passed for initialization", algorithm);
    if (!option->deref().is_string()) {
        deprecated("{}(): Passing a secret of a type other than string is deprecated because it implicitly "
                   "converts to a string, potentially hiding bugs",
                   running_function_name());
    }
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
                          : XXH3_64bits_withSeed(data.data(), data.size(), xxh3_seed_in(options)));
}

StringRef xxh128_checksum(std::string_view data, const Array& options) {
    const StringRef secret = secret_in(options, "xxh128");
    return big_endian(secret
                          ? XXH3_128bits_withSecret(data.data(), data.size(), secret->data(), secret->size())
                          : XXH3_128bits_withSeed(data.data(), data.size(), xxh3_seed_in(options)));
}

// The parameters are xxHash's functions for one kind of state.
template <auto Create, auto Free, auto Copy, auto Update, auto Finish>
class XxhChecksum final : public RunningChecksum {
public:
    explicit XxhChecksum(StringRef secret = nullptr) : state(Create()), secret_(std::move(secret)) {
        if (state == nullptr) throw std::bad_alloc();
    }
    XxhChecksum(const XxhChecksum& other) : XxhChecksum(other.secret_) { Copy(state, other.state); }
    ~XxhChecksum() override { Free(state); }

    void update(std::string_view data) override { Update(state, data.data(), data.size()); }
    StringRef finish() const override { return big_endian(Finish(state)); }
    std::unique_ptr<RunningChecksum> copy() const override { return std::make_unique<XxhChecksum>(*this); }

    const decltype(Create()) state;

private:
    StringRef secret_; // The state points into it.
};

std::unique_ptr<RunningChecksum> start_xxh32(const Array& options) {
    auto sum = std::make_unique<
        XxhChecksum<XXH32_createState, XXH32_freeState, XXH32_copyState, XXH32_update, XXH32_digest>>();
    XXH32_reset(sum->state, static_cast<uint32_t>(seed_in(options)));
    return sum;
}

std::unique_ptr<RunningChecksum> start_xxh64(const Array& options) {
    auto sum = std::make_unique<
        XxhChecksum<XXH64_createState, XXH64_freeState, XXH64_copyState, XXH64_update, XXH64_digest>>();
    XXH64_reset(sum->state, seed_in(options));
    return sum;
}

template <auto ResetWithSeed, auto ResetWithSecret, auto Update, auto Finish>
std::unique_ptr<RunningChecksum> start_xxh3_family(const Array& options, std::string_view algorithm) {
    const StringRef secret = secret_in(options, algorithm);
    auto sum =
        std::make_unique<XxhChecksum<XXH3_createState, XXH3_freeState, XXH3_copyState, Update, Finish>>(
            secret);
    if (secret) {
        ResetWithSecret(sum->state, secret->data(), secret->size());
    } else {
        ResetWithSeed(sum->state, xxh3_seed_in(options));
    }
    return sum;
}

std::unique_ptr<RunningChecksum> start_xxh3(const Array& options) {
    return start_xxh3_family<XXH3_64bits_reset_withSeed, XXH3_64bits_reset_withSecret, XXH3_64bits_update,
                             XXH3_64bits_digest>(options, "xxh3");
}

std::unique_ptr<RunningChecksum> start_xxh128(const Array& options) {
    return start_xxh3_family<XXH3_128bits_reset_withSeed, XXH3_128bits_reset_withSecret, XXH3_128bits_update,
                             XXH3_128bits_digest>(options, "xxh128");
}

} // namespace

constexpr Checksum kAdler32 = kWordChecksum<uint32_t{1}, libdeflate_adler32>;
constexpr Checksum kCrc32 = kWordChecksum<uint32_t{0}, libdeflate_crc32>;
constexpr Checksum kCrc32Bzip2 = kWordChecksum<UINT32_MAX, advance_bzip2, finish_bzip2>;
constexpr Checksum kCrc32Castagnoli = kWordChecksum<UINT32_MAX, advance_castagnoli, std::bit_not<>{}>;
constexpr Checksum kJenkins = kWordChecksum<uint32_t{0}, advance_jenkins, finish_jenkins>;
constexpr Checksum kMurmur3a = kMurmurChecksum<murmur::kVariantA>;
constexpr Checksum kMurmur3c = kMurmurChecksum<murmur::kVariantC>;
constexpr Checksum kMurmur3f = kMurmurChecksum<murmur::kVariantF>;
constexpr Checksum kFnv132 = kWordChecksum<kFnvBasis32, advance_fnv<uint32_t, false>>;
constexpr Checksum kFnv1a32 = kWordChecksum<kFnvBasis32, advance_fnv<uint32_t, true>>;
constexpr Checksum kFnv164 = kWordChecksum<kFnvBasis64, advance_fnv<uint64_t, false>>;
constexpr Checksum kFnv1a64 = kWordChecksum<kFnvBasis64, advance_fnv<uint64_t, true>>;
constexpr Checksum kXxh32{xxh32_checksum, start_xxh32};
constexpr Checksum kXxh64{xxh64_checksum, start_xxh64};
constexpr Checksum kXxh3{xxh3_checksum, start_xxh3};
constexpr Checksum kXxh128{xxh128_checksum, start_xxh128};

uint32_t crc32_of(std::string_view data) {
    return libdeflate_crc32(0, data.data(), data.size());
}

} // namespace calf

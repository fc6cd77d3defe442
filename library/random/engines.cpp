// The classes of Random\Engine.
#include <algorithm>
#include <bit>
#include <charconv>

#include "library/random/classes.h"
#include "library/random/draws.h"
#include "library/standard/strings/text.h"
#include "runtime/model/class.h"

namespace calf::randomness {
namespace {

static_assert(std::endian::native == std::endian::little, "Seeds, draws and states are words in this order");

template <typename Word>
void save_word(Array& state, Word word) {
    state.append(to_hex({reinterpret_cast<const char*>(&word), sizeof word}));
}

template <typename Word>
bool restore_word(const Array& state, size_t index, Word& word) {
    const Value* saved = state.find(index);
    if (!saved || !saved->is_string() || saved->as_string().size() != 2 * sizeof word) return false;
    const char* digits = saved->as_string().data();
    for (uint8_t& byte : std::span(reinterpret_cast<uint8_t*>(&word), sizeof word)) {
        if (std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2) return false;
        digits += 2;
    }
    return true;
}

// The words of a seed that is a string, or random ones for null.
template <size_t Count>
std::array<uint64_t, Count> seed_words(const Value& seed) {
    std::array<uint64_t, Count> words{};
    if (seed.is_null()) return secure_word<decltype(words)>();
    if (seed.as_string().size() != sizeof words)
        throw_argument_value_error(1, "must be a {} byte ({} bit) string", sizeof words, 8 * sizeof words);
    std::memcpy(words.data(), seed.as_string().data(), sizeof words);
    return words;
}

// An engine whose state scripts can see and keep.
class SeededEngine : public EngineState {
public:
    ArrayRef serialize() const { return Array::list_of({Array::empty(), saved()}); }

    void unserialize(const Array& data) {
        const Value* members = data.find(0);
        const Value* state = data.find(1);
        const bool is_whole =
            data.size() == 2 && members && members->is_array() && state && state->is_array();
        if (!is_whole || !members->as_array().is_empty() || !restore(state->as_array()))
            refuse_serialized_data(object());
    }

    ArrayRef describe() const {
        ArrayRef info = Array::make_hash(1);
        info->set("__states", saved());
        return info;
    }

private:
    virtual ArrayRef saved() const = 0;
    virtual bool restore(const Array& state) = 0;
};

class TwisterEngine final : public SeededEngine {
public:
    void construct(std::optional<int64_t> seed, int64_t mode) {
        if (mode != kStandardMode && mode != kLegacyMode)
            throw_argument_value_error(2, "must be either MT_RAND_MT19937 or MT_RAND_PHP");
        twister_ = MersenneTwister::from_arguments(seed, static_cast<TwisterMode>(mode));
    }

    Draw draw() override { return {twister_.next(), sizeof(uint32_t)}; }
    MersenneTwister* legacy_twister() override { return twister_.mode == kLegacyMode ? &twister_ : nullptr; }

private:
    static constexpr uint32_t kSize = MersenneTwister::kSize;

    static bool is_int_up_to(const Value* value, uint64_t most) {
        return value && value->is_int() && static_cast<uint64_t>(value->as_int()) <= most;
    }

    ArrayRef saved() const override {
        ArrayRef state = Array::make(kSize + 2);
        for (const uint32_t word : twister_.words) {
            save_word(*state, word);
        }
        state->append(twister_.used);
        state->append(int64_t{twister_.mode});
        return state;
    }

    bool restore(const Array& state) override {
        const Value* used = state.find(kSize);
        const Value* mode = state.find(kSize + 1);
        if (state.size() != kSize + 2 || !is_int_up_to(used, kSize) || !is_int_up_to(mode, kLegacyMode))
            return false;
        for (size_t at = 0; at < kSize; ++at) {
            if (!restore_word(state, at, twister_.words[at])) return false;
        }
        twister_.used = static_cast<uint32_t>(used->as_int());
        twister_.mode = static_cast<TwisterMode>(mode->as_int());
        return true;
    }

    MersenneTwister twister_{0, kStandardMode};
};

class PcgEngine final : public SeededEngine {
public:
    void construct(const Value& seed) {
        const auto words = seed.is_int() ? std::array<uint64_t, 2>{0, static_cast<uint64_t>(seed.as_int())}
                                         : seed_words<2>(seed);
        state_ = (kIncrement + (Wide{words[0]} << 64 | words[1])) * kMultiplier + kIncrement;
    }

    Draw draw() override {
        state_ = state_ * kMultiplier + kIncrement;
        return {std::rotr(high() ^ low(), static_cast<int>(high() >> 58))};
    }

    // Takes the steps by their powers of two.
    void jump(int64_t steps) {
        if (steps < 0) throw_argument_value_error(1, "must be greater than or equal to 0");
        Wide multiplier = kMultiplier;
        Wide increment = kIncrement;
        for (; steps > 0; steps /= 2) {
            if (steps % 2 == 1) state_ = state_ * multiplier + increment;
            increment *= multiplier + 1;
            multiplier *= multiplier;
        }
    }

private:
    using Wide = __uint128_t;
    static constexpr Wide kMultiplier = Wide{2549297995355413924} << 64 | 4865540595714422341;
    static constexpr Wide kIncrement = Wide{6364136223846793005} << 64 | 1442695040888963407;

    uint64_t high() const { return static_cast<uint64_t>(state_ >> 64); }
    uint64_t low() const { return static_cast<uint64_t>(state_); }

    ArrayRef saved() const override {
        ArrayRef state = Array::make(2);
        save_word(*state, high());
        save_word(*state, low());
        return state;
    }

    bool restore(const Array& state) override {
        uint64_t upper = 0;
        uint64_t lower = 0;
        if (state.size() != 2 || !restore_word(state, 0, upper) || !restore_word(state, 1, lower))
            return false;
        state_ = Wide{upper} << 64 | lower;
        return true;
    }

    Wide state_ = 0;
};

class XoshiroEngine final : public SeededEngine {
public:
    void construct(const Value& seed) {
        const Words words = seed.is_int() ? split_mix(seed.as_int()) : seed_words<4>(seed);
        if (words == Words{}) throw_argument_value_error(1, "must not consist entirely of NUL bytes");
        words_ = words;
    }

    Draw draw() override {
        const uint64_t result = std::rotl(words_[1] * 5, 7) * 9;
        const uint64_t shifted = words_[1] << 17;
        words_[2] ^= words_[0];
        words_[3] ^= words_[1];
        words_[1] ^= words_[2];
        words_[0] ^= words_[3];
        words_[2] ^= shifted;
        words_[3] = std::rotl(words_[3], 45);
        return {result};
    }

    // By 2^128 steps, and by 2^192.
    void jump() { jump_by({0x180ec6d33cfd0aba, 0xd5a61266f0c9392c, 0xa9582618e03fc9aa, 0x39abdc4529b1661c}); }
    void jump_long() {
        jump_by({0x76e15d3efefdcbbf, 0xc5004e441c522fb3, 0x77710069854ee241, 0x39109bb02acbe635});
    }

private:
    using Words = std::array<uint64_t, 4>;

    static Words split_mix(uint64_t seed) {
        Words words{};
        for (uint64_t& word : words) {
            seed += 0x9e3779b97f4a7c15;
            word = (seed ^ seed >> 30) * 0xbf58476d1ce4e5b9;
            word = (word ^ word >> 27) * 0x94d049bb133111eb;
            word ^= word >> 31;
        }
        return words;
    }

    void jump_by(const Words& polynomial) {
        Words sum{};
        for (size_t bit = 0; bit < 8 * sizeof polynomial; ++bit) {
            if ((polynomial[bit / 64] >> bit % 64 & 1) != 0)
                std::ranges::transform(sum, words_, sum.begin(), std::bit_xor<>());
            draw();
        }
        words_ = sum;
    }

    ArrayRef saved() const override {
        ArrayRef state = Array::make(words_.size());
        for (const uint64_t word : words_) {
            save_word(*state, word);
        }
        return state;
    }

    bool restore(const Array& state) override {
        for (size_t at = 0; at < words_.size(); ++at) {
            if (!restore_word(state, at, words_[at])) return false;
        }
        return state.size() == words_.size() && words_ != Words{};
    }

    Words words_{};
};

struct SecureEngine final : EngineState {
    Draw draw() override { return {secure_word<uint64_t>()}; }
};

StringRef generate(This self) {
    const Draw draw = self.object.native<EngineState>().draw();
    return String::make({reinterpret_cast<const char*>(&draw.bits), draw.size});
}

constexpr Builtin kGenerate = builtin<generate>("generate(): string");
constexpr Builtin kSerialize = builtin<&SeededEngine::serialize>("__serialize(): array");
constexpr Builtin kUnserialize = builtin<&SeededEngine::unserialize>("__unserialize(array $data): void");
constexpr Builtin kDescribe = builtin<&SeededEngine::describe>("__debugInfo(): array");

constexpr Builtin kEngineMethods[] = {abstract_method("generate(): string")};
constexpr Builtin kSecureMethods[] = {kGenerate};

constexpr Builtin kTwisterMethods[] = {
    builtin<&TwisterEngine::construct>("__construct(?int $seed = null, int $mode = MT_RAND_MT19937)"),
    kGenerate,
    kSerialize,
    kUnserialize,
    kDescribe,
};

constexpr Builtin kPcgMethods[] = {
    builtin<&PcgEngine::construct>("__construct(string|int|null $seed = null)"),
    kGenerate,
    builtin<&PcgEngine::jump>("jump(int $advance): void"),
    kSerialize,
    kUnserialize,
    kDescribe,
};

constexpr Builtin kXoshiroMethods[] = {
    builtin<&XoshiroEngine::construct>("__construct(string|int|null $seed = null)"),
    kGenerate,
    builtin<&XoshiroEngine::jump>("jump(): void"),
    builtin<&XoshiroEngine::jump_long>("jumpLong(): void"),
    kSerialize,
    kUnserialize,
    kDescribe,
};

constexpr uint8_t kSealed = BuiltinClass::kForbidsDynamicProperties;

constexpr BuiltinClass kEngineClasses[] = {
    {.header = R"(interface Random\Engine)", .methods = kEngineMethods},
    {.header = R"(interface Random\CryptoSafeEngine extends Random\Engine)"},
    {.header = R"(class Random\RandomError extends Error)", .flags = kSealed},
    {.header = R"(class Random\BrokenRandomEngineError extends Random\RandomError)", .flags = kSealed},
    {.header = R"(class Random\RandomException extends Exception)", .flags = kSealed},
    {.header = R"(final class Random\Engine\Mt19937 implements Random\Engine)",
     .methods = kTwisterMethods,
     .native = &kLayoutOf<TwisterEngine>,
     .flags = kSealed},
    {.header = R"(final class Random\Engine\PcgOneseq128XslRr64 implements Random\Engine)",
     .methods = kPcgMethods,
     .native = &kLayoutOf<PcgEngine>,
     .flags = kSealed},
    {.header = R"(final class Random\Engine\Xoshiro256StarStar implements Random\Engine)",
     .methods = kXoshiroMethods,
     .native = &kLayoutOf<XoshiroEngine>,
     .flags = kSealed},
    {.header = R"(final class Random\Engine\Secure implements Random\CryptoSafeEngine)",
     .methods = kSecureMethods,
     .native = &kLayoutOf<SecureEngine>,
     .flags = kSealed | BuiltinClass::kNotSerializable | BuiltinClass::kNotCloneable},
};

} // namespace

void refuse_serialized_data(const Object& object) {
    throw_new("Exception",
              fmt::format("Invalid serialization data for {} object", object.cls().display_name()));
}

void add_engine_classes(Library& library) {
    library.add(kEngineClasses);
}

} // namespace calf::randomness

#include "library/random/random.h"

#include <sys/random.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <limits>
#include <optional>
#include <random>

#include "library/library.h"
#include "runtime/binding/library.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

constexpr int64_t kLargestDraw = INT32_MAX;

enum Mode : int64_t { kStandardMode = 0, kLegacyMode = 1 };

void fill_with_secure_random(void* buffer, size_t size) {
    for (size_t filled = 0; filled < size;) {
        const ssize_t count = getrandom(static_cast<char*>(buffer) + filled, size - filled, 0);
        if (count < 0 && errno != EINTR) throw_new("Exception", "Could not gather sufficient random data");
        if (count > 0) filled += count;
    }
}

template <typename Word>
Word secure_word() {
    Word word = 0;
    fill_with_secure_random(&word, sizeof word);
    return word;
}

// The twister of PHP before 7.1, which takes one bit from the wrong word. No library has it.
class LegacyTwister {
public:
    explicit LegacyTwister(uint32_t seed) {
        words_[0] = seed;
        for (uint32_t at = 1; at < kSize; ++at) {
            words_[at] = Standard::initialization_multiplier * (words_[at - 1] ^ words_[at - 1] >> 30) + at;
        }
    }

    uint32_t operator()() {
        uint32_t& word = words_[next_];
        const uint32_t mixed = (word & 0x80000000) | (words_[(next_ + 1) % kSize] & 0x7FFFFFFF);
        word = words_[(next_ + Standard::shift_size) % kSize] ^ mixed >> 1 ^ (word & 1) * Standard::xor_mask;
        next_ = (next_ + 1) % kSize;

        uint32_t tempered = word ^ word >> Standard::tempering_u;
        tempered ^= tempered << Standard::tempering_s & Standard::tempering_b;
        tempered ^= tempered << Standard::tempering_t & Standard::tempering_c;
        return tempered ^ tempered >> Standard::tempering_l;
    }

private:
    using Standard = std::mt19937;
    static constexpr size_t kSize = Standard::state_size;

    std::array<uint32_t, kSize> words_;
    size_t next_ = 0;
};

struct Twister {
    uint32_t next() { return legacy ? (*legacy)() : static_cast<uint32_t>(standard()); }
    uint64_t next_wide() {
        const uint64_t low = next();
        return low | uint64_t{next()} << 32;
    }

    std::mt19937 standard{secure_word<uint32_t>()};
    std::optional<LegacyTwister> legacy;
};

struct FractionSource {
    std::mt19937_64 engine{secure_word<uint64_t>()};
};

Twister& twister() {
    return runtime().state<Twister>();
}

// A number in [0, span], without bias: the draws past the last whole multiple are thrown away.
template <typename Word, typename Draw>
Word draw_up_to(Word span, Draw draw) {
    constexpr Word kMax = std::numeric_limits<Word>::max();
    Word word = draw();
    if ((span & (span + 1)) == 0) return word & span;
    const Word count = span + 1;
    while (word > kMax - count && word >= kMax - kMax % count) {
        word = draw();
    }
    return word % count;
}

uint64_t span_of(int64_t min, int64_t max) {
    return static_cast<uint64_t>(max) - static_cast<uint64_t>(min);
}

int64_t offset_from(int64_t min, uint64_t offset) {
    return static_cast<int64_t>(static_cast<uint64_t>(min) + offset);
}

int64_t draw_31_bits() {
    return twister().next() >> 1;
}

int64_t draw_between(int64_t min, int64_t max) {
    if (!twister().legacy) return random_in_range(min, max);
    const double fraction = static_cast<double>(draw_31_bits()) / (kLargestDraw + 1.0);
    return offset_from(
        min, static_cast<uint64_t>((static_cast<double>(max) - static_cast<double>(min) + 1) * fraction));
}

// A range is given whole or not at all.
bool has_range(std::optional<int64_t> min, std::optional<int64_t> max) {
    if (min.has_value() != max.has_value()) {
        throw_new("ArgumentCountError", running_function_name() + "() expects exactly 2 arguments, 1 given");
    }
    return min.has_value();
}

void mt_srand(std::optional<int64_t> seed, int64_t mode) {
    if (mode == kLegacyMode) deprecated("The MT_RAND_PHP variant of Mt19937 is deprecated");
    const uint32_t word = seed ? static_cast<uint32_t>(*seed) : secure_word<uint32_t>();
    twister().standard.seed(word);
    twister().legacy = mode == kLegacyMode ? std::optional(LegacyTwister(word)) : std::nullopt;
}

int64_t mt_rand(std::optional<int64_t> min, std::optional<int64_t> max) {
    if (!has_range(min, max)) return draw_31_bits();
    if (*max < *min) throw_argument_value_error(2, "must be greater than or equal to argument #1 ($min)");
    return draw_between(*min, *max);
}

int64_t lenient_rand(std::optional<int64_t> min, std::optional<int64_t> max) {
    return has_range(min, max) ? draw_between(std::min(*min, *max), std::max(*min, *max)) : draw_31_bits();
}

int64_t mt_getrandmax() {
    return kLargestDraw;
}

StringRef random_bytes(int64_t length) {
    if (length < 1) throw_argument_value_error(1, "must be greater than 0");
    StringRef bytes = String::uninitialized(length);
    fill_with_secure_random(bytes->mutable_data(), length);
    return bytes;
}

int64_t random_int(int64_t min, int64_t max) {
    if (min > max) throw_argument_value_error(1, "must be less than or equal to argument #2 ($max)");
    return offset_from(min, draw_up_to(span_of(min, max), secure_word<uint64_t>));
}

constexpr Builtin kRandomFunctions[] = {
    builtin<mt_srand>("mt_srand(?int $seed = null, int $mode = MT_RAND_MT19937): void"),
    builtin<mt_srand>("srand(?int $seed = null, int $mode = MT_RAND_MT19937): void"),
    builtin<mt_rand>("mt_rand(int $min = UNKNOWN, int $max = UNKNOWN): int"),
    builtin<lenient_rand>("rand(int $min = UNKNOWN, int $max = UNKNOWN): int"),
    builtin<mt_getrandmax>("mt_getrandmax(): int"),
    builtin<mt_getrandmax>("getrandmax(): int"),
    builtin<random_bytes>("random_bytes(int $length): string"),
    builtin<random_int>("random_int(int $min, int $max): int"),
    builtin<random_fraction>(
        "lcg_value(): float "
        "#[Deprecated(since: '8.4', message: 'use \\\\Random\\\\Randomizer::getFloat() instead')]"),
};

constexpr BuiltinConstant kRandomConstants[] = {
    {"MT_RAND_MT19937", int64_t{kStandardMode}},
    {"MT_RAND_PHP", int64_t{kLegacyMode},
     "#[Deprecated(since: '8.3', message: 'as it uses a biased non-standard variant of Mt19937')]"},
};

} // namespace

int64_t random_in_range(int64_t min, int64_t max) {
    Twister& source = twister();
    const uint64_t span = span_of(min, max);
    if (span > UINT32_MAX) return offset_from(min, draw_up_to(span, [&] { return source.next_wide(); }));
    return offset_from(min, draw_up_to(static_cast<uint32_t>(span), [&] { return source.next(); }));
}

double random_fraction() {
    const uint64_t odd = runtime().state<FractionSource>().engine() >> 11 | 1;
    return static_cast<double>(odd) * 0x1p-53;
}

void add_random_builtins(Library& library) {
    library.add("math", kRandomFunctions);
    library.add(kRandomConstants);
}

} // namespace calf

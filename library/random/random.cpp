#include "library/random/random.h"

#include <sys/random.h>

#include <algorithm>
#include <cerrno>
#include <optional>
#include <random>

#include "library/library.h"
#include "library/random/classes.h"
#include "library/random/draws.h"
#include "library/random/mersenne_twister.h"
#include "runtime/binding/library.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

using namespace randomness;

constexpr int64_t kLargestDraw = INT32_MAX;

struct GlobalTwister {
    MersenneTwister engine{secure_word<uint32_t>(), kStandardMode};
};

struct FractionSource {
    std::mt19937_64 engine{secure_word<uint64_t>()};
};

MersenneTwister& twister() {
    return runtime().state<GlobalTwister>().engine;
}

int64_t draw_31_bits() {
    return twister().next() >> 1;
}

int64_t draw_between(int64_t min, int64_t max) {
    return twister().mode == kLegacyMode ? twister().scaled_between(min, max) : random_in_range(min, max);
}

// A range is given whole or not at all.
bool has_range(std::optional<int64_t> min, std::optional<int64_t> max) {
    if (min.has_value() != max.has_value()) {
        throw_new("ArgumentCountError", running_function_name() + "() expects exactly 2 arguments, 1 given");
    }
    return min.has_value();
}

void mt_srand(std::optional<int64_t> seed, int64_t mode) {
    twister() = MersenneTwister::from_arguments(seed, mode == kLegacyMode ? kLegacyMode : kStandardMode);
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
    MersenneTwister& source = twister();
    const uint64_t span = span_of(min, max);
    if (span > UINT32_MAX) return offset_from(min, draw_up_to(span, [&] { return source.next_wide(); }));
    return offset_from(min, draw_up_to(static_cast<uint32_t>(span), [&] { return source.next(); }));
}

void fill_with_secure_random(void* buffer, size_t size) {
    for (size_t filled = 0; filled < size;) {
        const ssize_t count = getrandom(static_cast<char*>(buffer) + filled, size - filled, 0);
        if (count < 0 && errno != EINTR)
            throw_new("Random\\RandomException", "Could not gather sufficient random data");
        if (count > 0) filled += count;
    }
}

double random_fraction() {
    const uint64_t odd = runtime().state<FractionSource>().engine() >> 11 | 1;
    return static_cast<double>(odd) * 0x1p-53;
}

void add_random_builtins(Library& library) {
    library.add("math", kRandomFunctions);
    library.add(kRandomConstants);
    add_engine_classes(library);
    add_randomizer_classes(library);
}

} // namespace calf

// Random\Randomizer.
#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>

#include "library/random/classes.h"
#include "library/random/draws.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/enums.h"
#include "runtime/classes/instances.h"
#include "runtime/classes/properties.h"
#include "runtime/values/heap_vector.h"
#include "runtime/values/string_builder.h"

namespace calf::randomness {
namespace {

// Evenly spaced floats between two ends, numbered from the end that is further from zero. This is Goualard's
// gamma-section method.
class FloatGrid {
public:
    FloatGrid(double min, double max) : starts_at_max_(std::abs(min) <= std::abs(max)), min_(min), max_(max) {
        step_ = starts_at_max_ ? max - std::nextafter(max, -DBL_MAX) : std::nextafter(min, DBL_MAX) - min;
        const double low = min / step_;
        const double high = max / step_;
        const double steps = high - low;
        const double lost = starts_at_max_ ? -low - (steps - high) : high - (steps + low);
        last_ = static_cast<uint64_t>(std::ceil(steps)) + (steps == std::ceil(steps) && lost > 0 ? 1 : 0);
    }

    bool starts_at_max() const { return starts_at_max_; }
    uint64_t last() const { return last_; }

    // In quarters, so that nothing overflows or is rounded.
    double at(uint64_t index) const {
        if (index == last_) return starts_at_max_ ? min_ : max_;
        const double start = starts_at_max_ ? max_ : min_;
        const double step = starts_at_max_ ? -step_ : step_;
        return 4 * (start / 4 + static_cast<double>(index >> 2) * step) +
               static_cast<double>(index & 3) * step;
    }

private:
    bool starts_at_max_;
    double min_;
    double max_;
    double step_;
    uint64_t last_;
};

// The engine of a Randomizer, which is in its only property.
class Source {
public:
    explicit Source(This randomizer) {
        const Value& engine = randomizer.object.slots()[0].deref();
        if (!engine.is_object()) throw_error("The Random\\Randomizer object has not been initialized");
        engine_ = engine.as_object();
        native_ = dynamic_cast<EngineState*>(engine_->native_state());
    }

    MersenneTwister* legacy_twister() const { return native_ ? native_->legacy_twister() : nullptr; }

    Draw draw() {
        if (native_) return native_->draw();
        const Value bytes = bound_method(*engine_, "generate")();
        if (!bytes.is_string() || bytes.as_string().is_empty())
            throw_new("Random\\BrokenRandomEngineError", "A random engine must return a non-empty string");
        Draw result{0, std::min(bytes.as_string().size(), sizeof(uint64_t))};
        std::memcpy(&result.bits, bytes.as_string().data(), result.size);
        return result;
    }

    template <typename Word>
    Word word() {
        Word result = 0;
        for (size_t size = 0; size < sizeof result;) {
            const Draw part = draw();
            result |= static_cast<Word>(part.bits) << 8 * size;
            size += part.size;
        }
        return result;
    }

    uint64_t wide_up_to(uint64_t span) {
        return draw_up_to(span, [this] { return word<uint64_t>(); });
    }

    uint64_t up_to(uint64_t span) {
        if (span > UINT32_MAX) return wide_up_to(span);
        return draw_up_to(static_cast<uint32_t>(span), [this] { return word<uint32_t>(); });
    }

    template <typename Element>
    void shuffle(std::span<Element> elements) {
        for (size_t count = elements.size(); count > 1; --count) {
            std::swap(elements[count - 1], elements[up_to(count - 1)]);
        }
    }

private:
    ObjectRef engine_;
    EngineState* native_;
};

void construct_randomizer(This self, Object* engine) {
    const ObjectRef chosen =
        engine ? ObjectRef(*engine) : Object::make(builtin_class(R"(Random\Engine\Secure)"));
    write_property(self.object, *String::make("engine"), chosen, &self.object.cls(), true);
}

int64_t next_int(This self) {
    return static_cast<int64_t>(Source(self).draw().bits >> 1);
}

double next_float(This self) {
    return static_cast<double>(Source(self).word<uint64_t>() >> 11) * 0x1p-53;
}

double get_float(This self, double min, double max, const Value& boundary) {
    if (!std::isfinite(min)) throw_argument_value_error(1, "must be finite");
    if (!std::isfinite(max)) throw_argument_value_error(2, "must be finite");
    const std::string_view ends =
        boundary.is_object() ? enum_case_name(boundary.as_object()).view() : "ClosedOpen";
    const bool has_min = ends.starts_with("Closed");
    const bool has_max = ends.ends_with("Closed");
    if (has_min && has_max ? max < min : max <= min)
        throw_argument_value_error(2, "must be greater than {}argument #1 ($min)",
                                   has_min && has_max ? "or equal to " : "");

    const FloatGrid grid(min, max);
    const uint64_t first = (grid.starts_at_max() ? has_max : has_min) ? 0 : 1;
    const uint64_t left_out = (has_min ? 0 : 1) + (has_max ? 0 : 1);
    if (grid.last() < left_out) {
        throw_value_error("The given interval is empty, there are no floats between argument #1 ($min) and "
                          "argument #2 ($max)");
    }
    return grid.at(first + Source(self).wide_up_to(grid.last() - left_out));
}

int64_t get_int(This self, int64_t min, int64_t max) {
    if (max < min) throw_argument_value_error(2, "must be greater than or equal to argument #1 ($min)");
    Source source(self);
    if (MersenneTwister* twister = source.legacy_twister()) return twister->scaled_between(min, max);
    return offset_from(min, source.up_to(span_of(min, max)));
}

StringRef get_bytes(This self, int64_t length) {
    if (length < 1) throw_argument_value_error(1, "must be greater than 0");
    Source source(self);
    StringBuilder bytes(length);
    while (std::cmp_less(bytes.size(), length)) {
        const Draw draw = source.draw();
        bytes << std::string_view(reinterpret_cast<const char*>(&draw.bits),
                                  std::min(draw.size, length - bytes.size()));
    }
    return bytes.take();
}

StringRef get_bytes_from(This self, const String& alphabet, int64_t length) {
    if (alphabet.is_empty()) throw_argument_value_error(1, "must not be empty");
    if (length < 1) throw_argument_value_error(2, "must be greater than 0");
    Source source(self);
    StringBuilder bytes(length);
    Draw unused{0, 0};
    Rejections rejections;
    while (std::cmp_less(bytes.size(), length)) {
        size_t index = 0;
        if (alphabet.size() > 256) {
            index = source.up_to(alphabet.size() - 1);
        } else { // A byte of a draw is enough.
            if (unused.size == 0) unused = source.draw();
            index = unused.bits & (std::bit_ceil(alphabet.size()) - 1);
            unused = {unused.bits >> 8, unused.size - 1};
        }
        if (index < alphabet.size()) {
            bytes << alphabet.data()[index];
            rejections.reset();
        } else {
            rejections.add();
        }
    }
    return bytes.take();
}

ArrayRef shuffle_array(This self, const Array& array) {
    ArrayRef list = Array::make(array.size());
    for (const auto [key, value] : array) {
        list->append(value.deref_if_sole());
    }
    Source(self).shuffle(std::span(list->packed_values(), list->size()));
    return list;
}

StringRef shuffle_bytes(This self, std::string_view text) {
    StringRef bytes = String::uninitialized(text.size());
    std::ranges::copy(text, bytes->mutable_data());
    Source(self).shuffle(std::span(bytes->mutable_data(), text.size()));
    return bytes;
}

// Unless most positions are holes, PHP draws positions until one is not.
Value pick_one_key(Source& source, const Array& array) {
    if (array.size() * size_t{2} < array.end_position()) {
        Array::Iterator entry = array.begin();
        for (uint64_t skipped = source.up_to(array.size() - 1); skipped > 0; --skipped) {
            ++entry;
        }
        return (*entry).key.to_value();
    }
    for (Rejections rejections;; rejections.add()) {
        const auto position = static_cast<uint32_t>(source.up_to(array.end_position() - 1));
        if (!array.value_at(position).is_undef()) return array.key_at(position).to_value();
    }
}

ArrayRef pick_keys(This self, const Array& array, int64_t count) {
    if (array.is_empty()) throw_argument_value_error(1, "must not be empty");
    if (count < 1 || count > array.size())
        throw_argument_value_error(2, "must be between 1 and the number of elements in argument #1 ($array)");
    Source source(self);
    if (count == 1) return Array::list_of({pick_one_key(source, array)});

    const bool draws_the_others = count > array.size() / 2;
    HeapVector<bool> is_drawn(array.size());
    for (int64_t left = draws_the_others ? array.size() - count : count; left > 0; --left) {
        uint64_t index = source.up_to(array.size() - 1);
        for (Rejections rejections; is_drawn[index]; index = source.up_to(array.size() - 1)) {
            rejections.add();
        }
        is_drawn[index] = true;
    }
    ArrayRef keys = Array::make(count);
    size_t index = 0;
    for (const auto [key, value] : array) {
        if (is_drawn[index++] != draws_the_others) keys->append(key.to_value());
    }
    return keys;
}

ArrayRef serialize_randomizer(This self) {
    return Array::list_of({cast_properties(self.object)});
}

void unserialize_randomizer(This self, const Array& data) {
    const Value* members = data.size() == 1 ? data.find(0) : nullptr;
    const bool has_one = members && members->is_array() && members->as_array().size() == 1;
    const Value* engine = has_one ? members->as_array().find("engine") : nullptr;
    if (!engine || !engine->deref().is_object() ||
        !is_instance_of(engine->deref().as_object(), R"(Random\Engine)"))
        refuse_serialized_data(self.object);
    construct_randomizer(self, &engine->deref().as_object());
}

constexpr Builtin kRandomizerMethods[] = {
    builtin<construct_randomizer>(R"(__construct(?Random\Engine $engine = null))"),
    builtin<next_int>("nextInt(): int"),
    builtin<next_float>("nextFloat(): float"),
    builtin<get_float>(
        R"(getFloat(float $min, float $max, Random\IntervalBoundary $boundary = Random\IntervalBoundary::ClosedOpen): float)"),
    builtin<get_int>("getInt(int $min, int $max): int"),
    builtin<get_bytes>("getBytes(int $length): string"),
    builtin<get_bytes_from>("getBytesFromString(string $string, int $length): string"),
    builtin<shuffle_array>("shuffleArray(array $array): array"),
    builtin<shuffle_bytes>("shuffleBytes(string $bytes): string"),
    builtin<pick_keys>("pickArrayKeys(array $array, int $num): array"),
    builtin<serialize_randomizer>("__serialize(): array"),
    builtin<unserialize_randomizer>("__unserialize(array $data): void"),
};

constexpr BuiltinClass kRandomizerClasses[] = {
    {.header = R"(final class Random\Randomizer)",
     .members = R"(public readonly Random\Engine $engine;)",
     .methods = kRandomizerMethods,
     .flags = BuiltinClass::kForbidsDynamicProperties | BuiltinClass::kNotCloneable},
    {.header = R"(enum Random\IntervalBoundary)",
     .members = "case ClosedOpen; case ClosedClosed; case OpenClosed; case OpenOpen;"},
};

} // namespace

void add_randomizer_classes(Library& library) {
    library.add(kRandomizerClasses);
}

} // namespace calf::randomness

#include "library/standard/arrays/radix_sort.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <compare>
#include <cstring>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/limits/interrupts.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"

namespace calf::arrays {
namespace {

using Kind = Collation::Kind;

// Each subject becomes a rank: an unsigned number that sorts as the subject does.
struct Ranked {
    uint64_t rank;
    uint32_t item;

    bool operator<(const Ranked& other) const {
        return rank != other.rank ? rank < other.rank : item < other.item;
    }
};

constexpr uint64_t kSignBit = uint64_t{1} << 63;
constexpr int64_t kLargestExactInFloat = int64_t{1} << 53;
constexpr size_t kShortestForRadix = 128;

uint64_t rank_in(uint64_t rank) {
    return rank;
}

uint64_t rank_in(const Ranked& ranked) {
    return ranked.rank;
}

// What to XOR a rank with.
uint64_t direction_mask(Collation collation) {
    return collation.descending ? ~uint64_t{0} : 0;
}

// One stable pass, by the digit that `digit_of` picks.
template <typename Item, typename DigitOf>
void distribute(std::span<Item> from, std::span<Item> to, std::vector<uint32_t>& starts, DigitOf digit_of) {
    std::fill(starts.begin(), starts.end(), 0);
    for (const Item& item : from) {
        ++starts[digit_of(item)];
    }
    uint32_t total = 0;
    for (uint32_t& start : starts) {
        total += std::exchange(start, total);
    }
    for (const Item& item : from) {
        to[starts[digit_of(item)]++] = item;
    }
}

// Least significant digit first, over only the bits in which the ranks differ.
template <typename Item>
void sort_by_rank(std::span<Item> items) {
    if (std::is_sorted(items.begin(), items.end())) return;
    if (items.size() < kShortestForRadix) {
        std::sort(items.begin(), items.end());
        return;
    }
    const uint64_t lowest = rank_in(*std::min_element(items.begin(), items.end()));
    uint64_t used_bits = 0;
    for (const Item& item : items) {
        used_bits |= rank_in(item) - lowest;
    }
    const int digit_bits = items.size() < 4096 ? 8 : 11;
    const uint64_t digit_mask = (uint64_t{1} << digit_bits) - 1;
    std::vector<uint32_t> starts(digit_mask + 1);
    std::vector<Item> buffer(items.size());
    std::span<Item> from = items;
    std::span<Item> to = buffer;
    while (used_bits != 0) {
        check_interrupt();
        const int shift = std::countr_zero(used_bits);
        distribute(from, to, starts,
                   [=](const Item& item) { return (rank_in(item) - lowest) >> shift & digit_mask; });
        std::swap(from, to);
        used_bits &= ~(digit_mask << shift);
    }
    if (from.data() != items.data()) std::copy(from.begin(), from.end(), items.begin());
}

bool is_exact_in_float(int64_t number) {
    return number >= -kLargestExactInFloat && number <= kLargestExactInFloat;
}

std::optional<uint64_t> rank_as_int(const Value& value, Kind kind) {
    if (!value.is_int()) return std::nullopt;
    if (kind == Kind::Numeric && !is_exact_in_float(value.as_int())) return std::nullopt;
    return static_cast<uint64_t>(value.as_int()) ^ kSignBit;
}

std::optional<uint64_t> rank_as_float(const Value& value, Kind kind) {
    const bool is_ranked = kind == Kind::Numeric
                               ? value.type() <= Type::String
                               : value.is_float() || (value.is_int() && is_exact_in_float(value.as_int()));
    if (!is_ranked) return std::nullopt;
    const double number = value.is_float() ? value.as_float() : to_float(value);
    if (std::isnan(number) || (kind == Kind::Numeric && std::isinf(number))) return std::nullopt;
    const auto bits = std::bit_cast<uint64_t>(number == 0 ? 0.0 : number);
    return (bits & kSignBit) != 0 ? ~bits : bits | kSignBit;
}

template <auto RankOf>
bool sort_numbers(const Array& subjects, Positions& positions, Collation collation) {
    std::vector<Ranked> items;
    for (const uint32_t position : positions) {
        check_interrupt();
        const std::optional<uint64_t> rank = RankOf(subjects.value_at(position).deref(), collation.kind);
        if (!rank) return false;
        if (items.empty()) items.reserve(positions.size());
        items.push_back({*rank ^ direction_mask(collation), position});
    }
    sort_by_rank<Ranked>(items);
    std::transform(items.begin(), items.end(), positions.begin(),
                   [](const Ranked& ranked) { return ranked.item; });
    return true;
}

// Ranks strings by eight bytes at a time, and goes deeper only where those are equal.
class StringSort {
public:
    StringSort(std::span<const StringRef> texts, Collation collation)
        : texts_(texts), collation_(collation) {}

    void sort(std::span<Ranked> items, size_t depth) const {
        for (Ranked& ranked : items) {
            ranked.rank = rank_at(*texts_[ranked.item], depth) ^ direction_mask(collation_);
        }
        sort_by_rank(items);
        for (size_t start = 0, end = 0; start < items.size(); start = end) {
            while (end < items.size() && items[end].rank == items[start].rank) {
                ++end;
            }
            if (end - start > 1) break_tie(items.subspan(start, end - start), depth + sizeof(uint64_t));
        }
    }

private:
    static constexpr size_t kDeepest = 64;
    static constexpr size_t kShortestToRankAgain = 16;

    static uint64_t rank_at(std::string_view text, size_t depth) {
        uint64_t bytes = 0;
        if (depth < text.size())
            std::memcpy(&bytes, text.data() + depth, std::min(sizeof bytes, text.size() - depth));
        return std::endian::native == std::endian::little ? __builtin_bswap64(bytes) : bytes;
    }

    void break_tie(std::span<Ranked> items, size_t depth) const {
        auto comes_first = [this](const Ranked& left, const Ranked& right) {
            check_interrupt();
            const int order = texts_[left.item]->view().compare(*texts_[right.item]);
            return order != 0 ? (order < 0) != collation_.descending : left.item < right.item;
        };
        if (std::is_sorted(items.begin(), items.end(), comes_first)) return;
        if (items.size() >= kShortestToRankAgain && depth < kDeepest) {
            sort(items, depth);
        } else {
            std::sort(items.begin(), items.end(), comes_first);
        }
    }

    std::span<const StringRef> texts_;
    Collation collation_;
};

bool is_numeric_string(const String& text) {
    return text.data()[0] <= '9' && !parse_numeric(text).is_null();
}

// The bytes that each subject sorts by, or nothing if bytes do not decide the order.
std::vector<StringRef> texts_of(const Array& subjects, const Positions& positions, Kind kind) {
    std::vector<StringRef> texts;
    texts.reserve(positions.size());
    size_t numeric_count = 0;
    for (const uint32_t position : positions) {
        check_interrupt();
        const Value& subject = subjects.value_at(position).deref();
        if (kind == Kind::Regular) {
            // Two numeric strings would compare as numbers.
            if (!subject.is_string()) return {};
            if (is_numeric_string(subject.as_string()) && ++numeric_count > 1) return {};
        }
        if (subject.type() > Type::String || is_nan(subject)) return {}; // Each comparison of those can warn.
        StringRef text = subject.is_string() ? StringRef(subject.as_string()) : to_string(subject);
        texts.push_back(kind == Kind::FoldedBytes ? lowercase_string(*text) : std::move(text));
    }
    return texts;
}

bool sort_strings(const Array& subjects, Positions& positions, Collation collation) {
    const std::vector<StringRef> texts = texts_of(subjects, positions, collation.kind);
    if (texts.empty()) return false;
    std::vector<Ranked> items(texts.size());
    for (uint32_t index = 0; index < items.size(); ++index) {
        items[index].item = index;
    }
    StringSort(texts, collation).sort(items, 0);
    for (Ranked& ranked : items) {
        ranked.item = positions[ranked.item];
    }
    std::transform(items.begin(), items.end(), positions.begin(),
                   [](const Ranked& ranked) { return ranked.item; });
    return true;
}

bool orders_numbers(Kind kind) {
    return kind == Kind::Regular || kind == Kind::Numeric;
}

bool orders_bytes(Kind kind) {
    return kind == Kind::Regular || kind == Kind::Bytes || kind == Kind::FoldedBytes;
}

} // namespace

bool try_radix_sort(const Array& subjects, Positions& positions, Collation collation) {
    if (orders_numbers(collation.kind)) {
        if (sort_numbers<rank_as_int>(subjects, positions, collation)) return true;
        if (sort_numbers<rank_as_float>(subjects, positions, collation)) return true;
    }
    // A few strings are compared sooner than they are ranked.
    constexpr size_t kFewestRankedStrings = 8;
    if (positions.size() < kFewestRankedStrings) return false;
    return orders_bytes(collation.kind) && sort_strings(subjects, positions, collation);
}

bool try_sort_integers(std::span<Value> values, Collation collation) {
    auto is_ranked = [=](const Value& value) { return rank_as_int(value, collation.kind).has_value(); };
    if (!orders_numbers(collation.kind) || !std::all_of(values.begin(), values.end(), is_ranked))
        return false;
    const uint64_t mask = direction_mask(collation) ^ kSignBit;
    std::vector<uint64_t> ranks(values.size());
    for (size_t index = 0; index < values.size(); ++index) {
        ranks[index] = static_cast<uint64_t>(values[index].as_int()) ^ mask;
    }
    sort_by_rank<uint64_t>(ranks);
    for (size_t index = 0; index < values.size(); ++index) {
        values[index].initialize(ranks[index] ^ mask);
    }
    return true;
}

} // namespace calf::arrays

#include <charconv>

#include "library/mbstring/plain_text.h"
#include "library/mbstring/tables.h"
#include "library/standard/strings/text.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/string_builder.h"

// Characters as "&#233;", and back.
namespace calf {
namespace {

// Four numbers of a `$map`.
struct EntityRange {
    uint32_t first;
    uint32_t last;
    uint32_t offset;
    uint32_t mask;

    bool contains(uint32_t codepoint) const { return codepoint >= first && codepoint <= last; }
};

uint32_t map_number(const Value& value) {
    const bool is_text_without_number =
        value.is_string() && parse_numeric_prefix(value.as_string()).number.is_null();
    if (value.type() > Type::String || is_text_without_number)
        throw_argument_value_error(2, "must only be composed of values of type int");
    if (value.is_string() && parse_numeric_prefix(value.as_string()).has_trailing_data)
        warning("A non-numeric value encountered");
    return static_cast<uint32_t>(value.is_float() ? float_to_int_checked(value.as_float()) : to_int(value));
}

HeapVector<EntityRange> read_entity_map(const Array& map) {
    if (map.size() % 4 != 0) throw_argument_value_error(2, "must have a multiple of 4 elements");
    HeapVector<uint32_t> numbers;
    for (const Array::Entry& entry : map) {
        numbers.push_back(map_number(Value(entry.value.deref())));
    }
    HeapVector<EntityRange> ranges;
    for (size_t at = 0; at < numbers.size(); at += 4) {
        ranges.push_back({numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]});
    }
    return ranges;
}

StringRef mb_encode_numericentity(const String& text, const Array& map, const String* encoding_name,
                                  bool is_hex) {
    const Encoding& encoding = Encoding::from_argument(encoding_name, 3);
    const HeapVector<EntityRange> ranges = read_entity_map(map);
    const PlainText plain(text, encoding);
    StringBuilder out(text.size());
    plain.encoding.for_each_character(*plain.bytes, [&](char32_t codepoint) {
        const auto range = std::find_if(ranges.begin(), ranges.end(),
                                        [=](const EntityRange& other) { return other.contains(codepoint); });
        if (range == ranges.end()) return plain.encoding.append(out, codepoint);
        const uint32_t number = (codepoint + range->offset) & range->mask;
        for (char byte : is_hex ? fmt::format("&#x{:X};", number) : fmt::format("&#{};", number)) {
            plain.encoding.append(out, byte);
        }
    });
    return plain.pack(out.take());
}

struct NumericEntity {
    uint32_t number;
    size_t length;
};

// The one that `text` starts with. Its semicolon may be missing.
std::optional<NumericEntity> read_numeric_entity(std::u32string_view text) {
    if (!text.starts_with(U"&#")) return std::nullopt;
    const bool is_hex = text.starts_with(U"&#x");
    const size_t most_digits = is_hex ? 8 : 10;
    const auto is_part = [is_hex](char32_t digit) {
        return digit < 0x80 && (is_hex ? is_hex_digit : is_digit)(static_cast<char>(digit));
    };
    const auto start = text.begin() + (is_hex ? 3 : 2);
    const auto end = std::find_if_not(start, text.end(), is_part);
    if (static_cast<size_t>(end - start) > most_digits) return std::nullopt;
    const std::string digits(start, end);
    uint32_t number = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), number, is_hex ? 16 : 10).ec !=
        std::errc())
        return std::nullopt;
    const bool has_semicolon = end != text.end() && *end == ';';
    return NumericEntity{number, static_cast<size_t>(end - text.begin()) + (has_semicolon ? 1 : 0)};
}

std::optional<char32_t> mapped_character(uint32_t number, const HeapVector<EntityRange>& ranges) {
    for (const EntityRange& range : ranges) {
        if (range.contains(number - range.offset)) return number - range.offset;
    }
    return std::nullopt;
}

StringRef mb_decode_numericentity(const String& text, const Array& map, const String* encoding_name) {
    const Encoding& encoding = Encoding::from_argument(encoding_name, 3);
    const HeapVector<EntityRange> ranges = read_entity_map(map);
    const PlainText plain(text, encoding);
    const HeapVector<char32_t> codepoints = plain.codepoints();
    StringBuilder out(text.size());
    for (std::u32string_view rest(codepoints.data(), codepoints.size()); !rest.empty();) {
        const std::optional<NumericEntity> entity = read_numeric_entity(rest);
        const std::optional<char32_t> mapped =
            entity ? mapped_character(entity->number, ranges) : std::nullopt;
        plain.encoding.append(out, mapped.value_or(rest[0]));
        rest.remove_prefix(mapped ? entity->length : 1);
    }
    return plain.pack(out.take());
}

constexpr Builtin kNumericEntityFunctions[] = {
    builtin<mb_encode_numericentity>("mb_encode_numericentity(string $string, array $map, "
                                     "?string $encoding = null, bool $hex = false): string"),
    builtin<mb_decode_numericentity>(
        "mb_decode_numericentity(string $string, array $map, ?string $encoding = null): string"),
};

} // namespace

void add_numeric_entity_functions(Library& library) {
    library.add(kUnicodeArea, kNumericEntityFunctions);
}

} // namespace calf

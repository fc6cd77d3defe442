#include <algorithm>
#include <utility>

#include "library/standard/arrays/elements.h"
#include "library/standard/frameless.h"
#include "library/standard/strings/blocks.h"
#include "library/standard/strings/tables.h"
#include "library/standard/strings/text.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/string_builder.h"

// Taking strings apart and putting them together.
namespace calf {
namespace {

size_t php_strlen(const String& text) {
    return text.size();
}

int64_t ord(const String& character) {
    if (character.is_empty()) {
        deprecated("ord(): Providing an empty string is deprecated");
    } else if (character.size() > 1) {
        deprecated(
            "ord(): Providing a string that is not one byte long is deprecated. Use ord($str[0]) instead");
    }
    return byte_of(character.data()[0]);
}

bool is_byte(int64_t number) {
    return static_cast<uint64_t>(number) <= UINT8_MAX;
}

StringRef chr(int64_t codepoint) {
    if (!is_byte(codepoint)) {
        deprecated(
            "chr(): Providing a value not in-between 0 and 255 is deprecated, this is because a byte value "
            "must be in the [0, 255] interval. The value used will be constrained using % 256");
    }
    return String::character(static_cast<unsigned char>(codepoint));
}

StringRef substr(StringRef text, int64_t offset, std::optional<int64_t> length) {
    const std::string_view part = clamped_slice(*text, offset, length);
    return String::cut(std::move(text), part);
}

enum Side : uint8_t { kLeft = 1, kRight = 2, kBoth = kLeft | kRight };

template <typename Predicate>
std::string_view trimmed(std::string_view text, Side sides, Predicate is_trimmed) {
    while ((sides & kLeft) && !text.empty() && is_trimmed(text.front())) {
        text.remove_prefix(1);
    }
    while ((sides & kRight) && !text.empty() && is_trimmed(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

std::string_view trimmed(std::string_view text, Side sides, std::string_view characters) {
    static constexpr std::string_view kDefault(" \n\r\t\v\0", 6);
    static constexpr ByteSet kWhitespace(kDefault);
    if (characters == kDefault)
        return trimmed(text, sides, [](char byte) { return kWhitespace.contains(byte); });
    if (characters.size() == 1) return trimmed(text, sides, [&](char byte) { return byte == characters[0]; });
    const ByteSet set = ByteSet::with_ranges(characters);
    return trimmed(text, sides, [&set](char byte) { return set.contains(byte); });
}

template <Side Sides>
StringRef trim(StringRef text, std::string_view characters) {
    const std::string_view part = trimmed(*text, Sides, characters);
    if (part.size() == text->size()) return text;
    return String::cut(std::move(text), part);
}

// Counting costs less than growing the list, unless a limit may stop the search early.
size_t expected_piece_count(std::string_view text, std::string_view separator, int64_t cuts) {
    constexpr size_t kUsualCount = 4;
    const bool is_quickly_counted = separator.size() == 1 && std::cmp_greater_equal(cuts, text.size());
    return is_quickly_counted ? count_byte(text, separator[0]) + 1 : kUsualCount;
}

ArrayRef explode(std::string_view separator, const String& string, int64_t limit) {
    if (separator.empty()) throw_argument_value_error(1, "must not be empty");
    const std::string_view text = string;
    const bool drops_last = limit < 0;
    // How many pieces end at a separator.
    int64_t cuts =
        drops_last ? static_cast<int64_t>(count_occurrences(text, separator)) + 1 + limit : limit - 1;
    ArrayRef pieces = Array::make(expected_piece_count(text, separator, cuts));
    size_t start = 0;
    for (size_t end = 0; cuts > 0 && (end = find_text(text, separator, start)) != kNotFound; --cuts) {
        pieces->append(String::make({text.data() + start, end - start}));
        start = end + separator.size();
    }
    if (!drops_last) pieces->append(string.slice(text.substr(start)));
    return pieces;
}

// Whether `piece` is nearly all of a result of `size` bytes, so that the rest is best added to it.
bool is_bulk_of(const Value& piece, size_t size) {
    return piece.is_string() && piece.as_string().is_long() && size - piece.as_string().size() <= size / 16;
}

// The usual call: a list of ints and short strings, whose size is all but known. Null for
// any other.
StringRef join_plain_list(std::string_view separator, std::span<const Value> pieces) {
    size_t room = separator.size() * (pieces.size() - 1);
    for (const Value& piece : pieces) {
        if (piece.is_string() && !piece.as_string().is_long()) {
            room += piece.as_string().size();
        } else if (piece.is_int()) {
            room += longest_text_like(piece.as_int());
        } else {
            return nullptr;
        }
    }
    StringRef result = String::uninitialized(room);
    char* const start = result->mutable_data();
    char* out = start;
    for (const Value& piece : pieces) {
        if (&piece != pieces.data()) out = write_text(out, separator);
        out = piece.is_int() ? write_int(out, piece.as_int()) : write_text(out, piece.as_string());
    }
    result->set_size(out - start);
    return result;
}

StringRef join(std::string_view separator, const Array& pieces) {
    constexpr size_t kUsualNumberSize = 6;
    if (pieces.is_empty()) return String::empty();
    if (pieces.size() == 1) return to_string(pieces.value_at(pieces.first_position()));
    if (pieces.is_dense()) {
        if (StringRef text = join_plain_list(separator, arrays::values_of(pieces))) return text;
    }
    size_t expected_size = separator.size() * (pieces.size() - 1);
    const Value* last = nullptr;
    for (const Array::Entry& piece : pieces) {
        expected_size += piece.value.is_string() ? piece.value.as_string().size() : kUsualNumberSize;
        last = &piece.value;
    }
    const Value* first = &pieces.value_at(pieces.first_position());
    const Value* bulk = is_bulk_of(*first, expected_size) ? first : nullptr;
    if (is_bulk_of(*last, expected_size)) bulk = last;
    StringRef bulk_text = bulk != nullptr ? StringRef(bulk->as_string()) : nullptr;

    StringBuilder out(expected_size - (bulk_text ? bulk_text->size() : 0));
    bool is_first = true;
    for (const Array::Entry& piece : pieces) {
        if (!std::exchange(is_first, false)) out << separator;
        if (&piece.value == bulk) continue;
        if (piece.value.is_string()) {
            out << piece.value.as_string();
        } else if (piece.value.is_int()) {
            out.append_int(piece.value.as_int());
        } else {
            out << *arrays::to_string_or_empty(piece.value);
        }
    }
    if (bulk == nullptr) return out.take();
    if (bulk == last) return String::prepend(out.view(), *bulk_text);
    String::append(bulk_text, out.view());
    return bulk_text;
}

StringRef implode(const Value& separator, const Array* pieces) {
    if (pieces) {
        if (separator.is_array()) throw_argument_type_error(1, "must be of type string, array given");
        return join(separator.as_string(), *pieces);
    }
    if (!separator.is_array()) {
        throw_type_error("{}(): If argument #1 ($separator) is of type string, argument #2 ($array) must be "
                         "of type array, null given",
                         running_function_name());
    }
    return join("", separator.as_array());
}

ArrayRef str_split(const String& text, int64_t length) {
    if (length < 1) throw_argument_value_error(2, "must be greater than 0");
    const auto step = static_cast<size_t>(length);
    ArrayRef chunks = Array::make((text.size() + step - 1) / step);
    for (size_t at = 0; at < text.size(); at += step) {
        chunks->append(text.slice(text.view().substr(at, step)));
    }
    return chunks;
}

struct TokenizedString {
    StringRef text;
    size_t position = 0;
};

OrFalse<StringRef> php_strtok(const String& first, const String* second) {
    auto& state = runtime().state<TokenizedString>();
    if (second) state = {first};
    if (!state.text) {
        function_warning("Both arguments must be provided when starting tokenization");
        return {};
    }
    if (state.position >= state.text->size()) return {};
    const ByteSet delimiters(second ? *second : first);
    const std::string_view text = *state.text;
    const size_t start = delimiters.skip_members(text, state.position);
    if (start == text.size()) {
        state = {};
        return {};
    }
    const size_t end = delimiters.next_member(text, start);
    state.position = end + 1;
    return String::make(text.substr(start, end - start));
}

Value str_word_count(std::string_view text, int64_t format, const String* characters) {
    enum Format : int64_t { kCount, kList, kByPosition };
    if (format < kCount || format > kByPosition)
        throw_argument_value_error(2, "must be a valid format value");
    if (text.empty()) return format == kCount ? Value(0) : Value(Array::empty());
    ByteSet in_word = characters ? ByteSet::with_ranges(*characters) : ByteSet();
    size_t at = (text.front() == '\'' || text.front() == '-') && !in_word.contains(text.front()) ? 1 : 0;
    if (text.back() == '-' && !in_word.contains('-')) text.remove_suffix(1);
    in_word.add_range('a', 'z');
    in_word.add_range('A', 'Z');
    in_word.add('\'');
    in_word.add('-');

    ArrayRef words = Array::make();
    size_t count = 0;
    for (; (at = in_word.next_member(text, at)) < text.size(); ++count) {
        const size_t end = in_word.skip_members(text, at);
        if (format != kCount)
            words->set(format == kList ? count : at, String::make(text.substr(at, end - at)));
        at = end;
    }
    return format == kCount ? Value(count) : Value(std::move(words));
}

Value count_chars(std::string_view text, int64_t mode) {
    enum Mode : int64_t { kAllCounts, kUsedCounts, kUnusedCounts, kUsedBytes, kUnusedBytes };
    if (mode < kAllCounts || mode > kUnusedBytes)
        throw_argument_value_error(2, "must be between 0 and 4 (inclusive)");
    std::array<uint32_t, 256> counts{};
    for (char byte : text) {
        ++counts[byte_of(byte)];
    }
    const bool wants_used = mode == kUsedCounts || mode == kUsedBytes;
    ArrayRef table = Array::make();
    StringBuilder bytes;
    for (size_t byte = 0; byte < counts.size(); ++byte) {
        if (mode != kAllCounts && (counts[byte] > 0) != wants_used) continue;
        if (mode >= kUsedBytes) {
            bytes << static_cast<char>(byte);
        } else {
            table->set(byte, counts[byte]);
        }
    }
    return mode >= kUsedBytes ? Value(bytes.take()) : Value(std::move(table));
}

bool quick_strlen(const Value* arguments, Value& result) {
    return arguments[0].is_string() && give(result, arguments[0].as_string().size());
}

bool quick_ord(const Value* arguments, Value& result) {
    if (!arguments[0].is_string() || arguments[0].as_string().size() != 1) return false;
    return give(result, static_cast<unsigned char>(arguments[0].as_string().data()[0]));
}

bool quick_chr(const Value* arguments, Value& result) {
    if (!arguments[0].is_int() || !is_byte(arguments[0].as_int())) return false;
    result.initialize(String::character(static_cast<unsigned char>(arguments[0].as_int())));
    return true;
}

constexpr Builtin kSlicingFunctions[] = {
    builtin<php_strlen>("strlen(string $string): int")
        .frameless<quick_strlen>()
        .compiled_to({Opcode::STRLEN}),
    builtin<ord>("ord(string $character): int").frameless<quick_ord>(),
    builtin<chr>("chr(int $codepoint): string").frameless<quick_chr>(),
    builtin<substr>("substr(string $string, int $offset, ?int $length = null): string")
        .frameless_in_php(2, 3),
    builtin<trim<kBoth>>(R"(trim(string $string, string $characters = " \n\r\t\v\x00"): string)")
        .frameless_in_php(1, 2),
    builtin<trim<kLeft>>(R"(ltrim(string $string, string $characters = " \n\r\t\v\x00"): string)"),
    builtin<trim<kRight>>(R"(rtrim(string $string, string $characters = " \n\r\t\v\x00"): string)"),
    builtin<trim<kRight>>(R"(chop(string $string, string $characters = " \n\r\t\v\x00"): string)"),
    builtin<explode>("explode(string $separator, string $string, int $limit = PHP_INT_MAX): array"),
    builtin<implode>("implode(array|string $separator, ?array $array = null): string").frameless_in_php(1, 2),
    builtin<implode>("join(array|string $separator, ?array $array = null): string"),
    builtin<str_split>("str_split(string $string, int $length = 1): array"),
    builtin<php_strtok>("strtok(string $string, ?string $token = null): string|false"),
    builtin<str_word_count>(
        "str_word_count(string $string, int $format = 0, ?string $characters = null): array|int"),
    builtin<count_chars>("count_chars(string $string, int $mode = 0): array|string"),
};

} // namespace

void add_slicing_functions(Library& library) {
    library.add(kStringsArea, kSlicingFunctions);
}

} // namespace calf

#include <algorithm>

#include "library/mbstring/character_index.h"
#include "library/mbstring/letter_case.h"
#include "library/mbstring/plain_text.h"
#include "library/mbstring/tables.h"
#include "library/standard/strings/text.h"
#include "runtime/values/string_builder.h"

// Changing a text at its ends: trimming, padding, and the case of its first letter.
namespace calf {
namespace {

// As STR_PAD_*.
enum Side : int64_t { kLeftSide, kRightSide, kBothSides };

template <Side Trimmed>
StringRef mb_trim(const String& text, const String* characters, const String* encoding_name) {
    using namespace std::string_view_literals;
    constexpr std::u32string_view kSpaces =
        U" \f\n\r\t\v\0\u0085\u00A0\u1680\u180E\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009"
        U"\u200A\u2028\u2029\u202F\u205F\u3000"sv;
    const Encoding& encoding = Encoding::from_argument(encoding_name, 3);
    HeapVector<char32_t> unwanted = characters ? PlainText(*characters, encoding).codepoints()
                                               : HeapVector<char32_t>(kSpaces.begin(), kSpaces.end());
    std::sort(unwanted.begin(), unwanted.end());
    const PlainText plain(text, encoding);
    size_t count = 0;
    size_t first = 0;
    size_t end = 0;
    plain.encoding.for_each_character(*plain.bytes, [&](char32_t codepoint) {
        const bool is_unwanted = std::binary_search(unwanted.begin(), unwanted.end(), codepoint);
        if (is_unwanted && first == count && Trimmed != kRightSide) ++first;
        ++count;
        if (!is_unwanted || Trimmed == kLeftSide) end = count;
    });
    if (first == 0 && end == count) return text;
    return plain.pack(CharacterIndex(*plain.bytes, plain.encoding).part(first, std::max(first, end)));
}

StringRef mb_str_pad(const String& text, int64_t length, const String& padding, int64_t side,
                     const String* encoding_name) {
    const Encoding& encoding = Encoding::from_argument(encoding_name, 5);
    const PlainText plain(text, encoding);
    const size_t count = CharacterIndex(*plain.bytes, plain.encoding).count();
    if (length <= static_cast<int64_t>(count)) return text;
    const PlainText plain_padding(padding, encoding);
    const String& pattern = *plain_padding.bytes;
    CharacterIndex index(pattern, plain.encoding);
    if (index.count() == 0) throw_argument_value_error(3, "must not be empty");
    if (side < kLeftSide || side > kBothSides)
        throw_argument_value_error(4, "must be STR_PAD_LEFT, STR_PAD_RIGHT, or STR_PAD_BOTH");
    const size_t gap = length - count;
    const size_t period = index.count();
    if (gap / period > INT64_MAX / pattern.size()) throw_error("String size overflow");
    StringBuilder out(gap / period * pattern.size() + text.size());
    const auto fill = [&](size_t characters) {
        for (size_t copy = 0; copy < characters / period; ++copy) {
            out << pattern;
        }
        out << *index.part(0, characters % period);
    };
    const size_t left = side == kBothSides ? gap / 2 : (side == kLeftSide ? gap : 0);
    fill(left);
    out << *plain.bytes;
    fill(gap - left);
    return plain.pack(out.take());
}

template <LetterCase Wanted>
StringRef with_first_in_case(const String& text, const String* encoding_name) {
    const PlainText plain(text, Encoding::from_argument(encoding_name, 2));
    CharacterIndex index(*plain.bytes, plain.encoding);
    const StringRef first = index.part(0, 1);
    const StringRef changed = convert_case(*first, plain.encoding, Wanted, CaseMapping::Full);
    if (changed->equals(*first)) return text;
    return plain.pack(String::concat(*changed, *index.part(1)));
}

#define TRIMS "(string $string, ?string $characters = null, ?string $encoding = null): string"

constexpr Builtin kEndsFunctions[] = {
    builtin<mb_trim<kBothSides>>("mb_trim" TRIMS),
    builtin<mb_trim<kLeftSide>>("mb_ltrim" TRIMS),
    builtin<mb_trim<kRightSide>>("mb_rtrim" TRIMS),
    builtin<mb_str_pad>("mb_str_pad(string $string, int $length, string $pad_string = ' ', "
                        "int $pad_type = STR_PAD_RIGHT, ?string $encoding = null): string"),
    builtin<with_first_in_case<LetterCase::Title>>(
        "mb_ucfirst(string $string, ?string $encoding = null): string"),
    builtin<with_first_in_case<LetterCase::Lower>>(
        "mb_lcfirst(string $string, ?string $encoding = null): string"),
};

#undef TRIMS

} // namespace

void add_multibyte_end_functions(Library& library) {
    library.add(kUnicodeArea, kEndsFunctions);
}

} // namespace calf

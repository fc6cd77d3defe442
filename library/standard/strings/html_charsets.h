#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/values/string_builder.h"
#include "runtime/values/utf8.h"

namespace calf {

// An encoding that the HTML functions accept.
struct HtmlCharset {
    // Of the East Asian ones, PHP knows only where each character ends.
    enum Kind : uint8_t { kUtf8, kLatin1, kSingleByte, kBig5, kBig5Hkscs, kGb2312, kShiftJis, kEucJp };

    std::string_view names; // Separated by spaces; the first is iconv's.
    Kind kind;

    // By the name that a script gave, else by the default_charset setting. An unknown one gets a warning.
    static const HtmlCharset& find(std::string_view name);

    bool is_east_asian() const { return kind > kSingleByte; }
    // `text` must not be empty. A valid character with no known code point gives kUnmapped.
    DecodedCharacter decode(std::string_view text) const;
    // False if the charset lacks the character.
    bool append(StringBuilder& out, char32_t codepoint) const;

    static constexpr char32_t kUnmapped = 0xFFFF;
};

} // namespace calf

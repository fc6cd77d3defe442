#pragma once

#include <optional>
#include <string_view>

#include "library/standard/strings/text.h"

// The "=?charset?B?payload?=" of mail headers, as RFC 2047 has it.
namespace calf {

enum class WordScheme : char { Base64 = 'B', Quoted = 'Q' };

// The one that `name` starts with, in either case.
std::optional<WordScheme> word_scheme_named(std::string_view name);

struct EncodedWord {
    // The one that `text` starts with. If it lacks its end, the payload is all the rest.
    static std::optional<EncodedWord> read(std::string_view text);

    // Null if a quoted payload has a bad escape and `is_strict`.
    StringRef decode(bool is_strict) const;

    std::string_view charset;
    WordScheme scheme;
    std::string_view payload;
    size_t size;
    bool is_closed;
};

// In the quoted scheme, each byte that is not in `literal` gets an escape.
StringRef encode_word_payload(std::string_view bytes, WordScheme scheme, const ByteSet& literal);

} // namespace calf

#include "library/text/encoded_words.h"

#include "library/standard/strings/encoding.h"
#include "runtime/values/string_builder.h"

namespace calf {

std::optional<WordScheme> word_scheme_named(std::string_view name) {
    const char letter = to_upper(peek_at(name, 0));
    if (letter != 'B' && letter != 'Q') return std::nullopt;
    return static_cast<WordScheme>(letter);
}

std::optional<EncodedWord> EncodedWord::read(std::string_view text) {
    if (!text.starts_with("=?")) return std::nullopt;
    const size_t charset_end = text.find('?', 2);
    if (charset_end == kNotFound || peek_at(text, charset_end + 2) != '?') return std::nullopt;
    const std::optional<WordScheme> scheme = word_scheme_named(text.substr(charset_end + 1));
    if (!scheme) return std::nullopt;
    const size_t start = charset_end + 3;
    const size_t end = text.find("?=", start);
    const bool is_closed = end != kNotFound;
    std::string_view payload = text.substr(start, end - start);
    if (!is_closed && payload.ends_with('?')) payload.remove_suffix(1);
    return EncodedWord{text.substr(2, charset_end - 2), *scheme, payload, is_closed ? end + 2 : text.size(),
                       is_closed};
}

StringRef EncodedWord::decode(bool is_strict) const {
    if (scheme == WordScheme::Base64) return decode_base64(payload, false);
    StringBuilder out(payload.size());
    for (size_t at = 0; at < payload.size(); ++at) {
        if (payload[at] != '=') {
            out << (payload[at] == '_' ? ' ' : payload[at]);
        } else if (const std::optional<char> byte = hex_pair_at(payload, at + 1)) {
            out << *byte;
            at += 2;
        } else if (!is_strict) {
            out << '=';
        } else if (at + 1 < payload.size()) {
            return nullptr;
        }
    }
    return out.take();
}

StringRef encode_word_payload(std::string_view bytes, WordScheme scheme, const ByteSet& literal) {
    if (scheme == WordScheme::Base64) return encode_base64(bytes);
    StringBuilder out;
    for (char byte : bytes) {
        if (literal.contains(byte)) {
            out << byte;
        } else {
            append_hex_escape(out, '=', byte);
        }
    }
    return out.take();
}

} // namespace calf

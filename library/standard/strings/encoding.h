#pragma once

#include <optional>
#include <string_view>

#include "runtime/values/string.h"
#include "runtime/values/string_builder.h"

namespace calf {

// The byte that two hex digits at `at` spell, if they stand there.
std::optional<char> hex_pair_at(std::string_view text, size_t at);
// As "%2F" or "=2F".
void append_hex_escape(StringBuilder& out, char mark, char byte);

StringRef add_slashes(const String& text);

StringRef encode_base64(std::string_view bytes);
// Null if `is_strict` and the text is malformed.
StringRef decode_base64(std::string_view text, bool is_strict);

StringRef decode_quoted_printable(const String& text);
// Without the empty line that ends them.
StringRef encode_uuencoded_lines(std::string_view bytes);
// Null if the text is malformed.
StringRef decode_uuencoded(std::string_view text);

// Form writes a space as "+", as urlencode() does; Raw follows RFC 3986, as rawurlencode() does.
enum class UrlCoding : uint8_t { Form, Raw };

StringRef url_encode(const String& text, UrlCoding coding);
StringRef url_decode(const String& text, UrlCoding coding);

} // namespace calf

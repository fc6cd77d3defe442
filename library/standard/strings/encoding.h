#pragma once

#include "runtime/values/string.h"

namespace calf {

// Form writes a space as "+", as urlencode() does; Raw follows RFC 3986, as rawurlencode() does.
enum class UrlCoding : uint8_t { Form, Raw };

StringRef url_encode(const String& text, UrlCoding coding);
StringRef url_decode(const String& text, UrlCoding coding);

} // namespace calf

#pragma once

#include <string_view>

#include "runtime/values/string.h"

// The deprecated "encodings" that are no character sets.
namespace calf {

// The plain side of these two is in Encoding::ucs4().
StringRef pack_html_entities(std::string_view plain);
StringRef unpack_html_entities(std::string_view text);

StringRef pack_base64_lines(std::string_view bytes);
StringRef pack_quoted_lines(std::string_view bytes);
StringRef pack_uuencoded_file(std::string_view bytes);
StringRef unpack_uuencoded_file(std::string_view text);

} // namespace calf

#pragma once

#include <optional>

#include "library/pcre/pcre.h"
#include "library/standard/strings/text.h"

namespace calf::regex {

// For an anchored pattern, a set that holds every byte with which a match can start, if PCRE2 knows one.
// Lexers and parsers try many such patterns in turn, and most fail on the first byte.
std::optional<ByteSet> first_bytes_if_anchored(const pcre2_code& code);

} // namespace calf::regex

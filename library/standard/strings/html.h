#pragma once

#include "runtime/values/string.h"

namespace calf {

// As htmlentities(), but entities that are there already stay. Empty if the text is not valid.
StringRef encode_entities_once(const String& text, bool encodes_quotes);

// As strip_tags() with no tag allowed, but a "<" opens a tag even before a space.
StringRef strip_every_tag(std::string_view text);

} // namespace calf

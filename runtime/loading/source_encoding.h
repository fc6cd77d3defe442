#pragma once

#include <string_view>

#include "runtime/values/string.h"

namespace calf {

// Throws a ParseError for a script that was saved as UTF-16. No <?php tag would be found in it, so it would
// print itself and succeed.
void refuse_utf16(std::string_view source, const String& file);

} // namespace calf

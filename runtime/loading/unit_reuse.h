#pragma once

#include <string_view>

#include "runtime/model/services.h"

namespace calf {

// As Loader::load(), but gives the earlier unit where compiling again would change nothing. Units are never
// freed, so a template that is included in a loop would otherwise take more memory each time.
const Unit& load_or_reuse(std::string_view source, const String& file, Loader::Start start);

} // namespace calf

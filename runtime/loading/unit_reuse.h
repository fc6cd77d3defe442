#pragma once

#include <string_view>

#include "runtime/model/services.h"

namespace calf {

// As Loader::load(), but code that keeps being loaded, such as a template, is compiled only twice where
// compiling it again would change nothing.
UnitRef load_or_reuse(std::string_view source, const String& file, Loader::Start start);

} // namespace calf

#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/values/array.h"

namespace calf::ini {

// PHP's INI_SCANNER_* constants.
enum class Mode : int64_t { Normal, Raw, Typed };
// Pairs is a list of each name and its value, in which a name may repeat.
enum class Shape : uint8_t { Flat, Sections, Pairs };

// Null, after PHP's warning, on a syntax error. The warning names the file.
ArrayRef parse(std::string_view text, std::string_view file_name, Mode mode, Shape shape);

} // namespace calf::ini

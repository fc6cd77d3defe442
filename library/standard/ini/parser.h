#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/values/array.h"

namespace calf::ini {

// PHP's INI_SCANNER_* constants.
enum class Mode : int64_t { Normal, Raw, Typed };

// Null, after PHP's warning, on a syntax error. The warning names the file.
ArrayRef parse(std::string_view text, std::string_view file_name, Mode mode, bool keeps_sections);

} // namespace calf::ini

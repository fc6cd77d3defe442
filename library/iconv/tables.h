#pragma once

#include <string_view>

#include "runtime/binding/library.h"

namespace calf::charsets {

inline constexpr std::string_view kArea = "iconv";

void add_header_functions(Library& library);
void add_stream_filter();

} // namespace calf::charsets

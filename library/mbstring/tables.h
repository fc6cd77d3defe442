#pragma once

#include <string_view>

#include "runtime/binding/library.h"

namespace calf {

inline constexpr std::string_view kUnicodeArea = "utf-8";

// Each file here adds its own functions, and their constants.
void add_multibyte_character_functions(Library& library);
void add_multibyte_conversion_functions(Library& library);
void add_multibyte_search_functions(Library& library);
void add_mail_header_functions(Library& library);
void add_multibyte_end_functions(Library& library);
void add_multibyte_variable_functions(Library& library);
void add_numeric_entity_functions(Library& library);
void add_multibyte_splitting_functions(Library& library);
void add_multibyte_settings();

} // namespace calf

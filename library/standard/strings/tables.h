#pragma once

#include <string_view>

#include "runtime/binding/library.h"

namespace calf {

inline constexpr std::string_view kStringsArea = "strings";

// Each file here adds its own functions, and their constants.
void add_comparing_functions(Library& library);
void add_csv_functions(Library& library);
void add_encoding_functions(Library& library);
void add_escaping_functions(Library& library);
void add_formatting_functions(Library& library);
void add_html_functions(Library& library);
void add_layout_functions(Library& library);
void add_locale_functions(Library& library);
void add_mail_encoding_functions(Library& library);
void add_metaphone_function(Library& library);
void add_packing_functions(Library& library);
void add_path_functions(Library& library);
void add_query_functions(Library& library);
void add_replacing_functions(Library& library);
void add_scanning_functions(Library& library);
void add_searching_functions(Library& library);
void add_slicing_functions(Library& library);
void add_stepping_functions(Library& library);
void add_tag_functions(Library& library);
void add_transforming_functions(Library& library);
void add_unique_id_functions(Library& library);
void add_url_functions(Library& library);

} // namespace calf

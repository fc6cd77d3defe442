#include "library/library.h"
#include "library/standard/strings/tables.h"

namespace calf {

void add_strings_builtins(Library& library) {
    add_comparing_functions(library);
    add_csv_functions(library);
    add_encoding_functions(library);
    add_escaping_functions(library);
    add_formatting_functions(library);
    add_html_functions(library);
    add_layout_functions(library);
    add_locale_functions(library);
    add_mail_encoding_functions(library);
    add_metaphone_function(library);
    add_packing_functions(library);
    add_path_functions(library);
    add_query_functions(library);
    add_replacing_functions(library);
    add_scanning_functions(library);
    add_searching_functions(library);
    add_slicing_functions(library);
    add_stepping_functions(library);
    add_tag_functions(library);
    add_transforming_functions(library);
    add_unique_id_functions(library);
    add_url_functions(library);
}

} // namespace calf

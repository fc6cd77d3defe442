#include "library/library.h"
#include "library/mbstring/tables.h"

namespace calf {

void add_mbstring_builtins(Library& library) {
    add_multibyte_character_functions(library);
    add_multibyte_conversion_functions(library);
    add_multibyte_search_functions(library);
    add_mail_header_functions(library);
    add_multibyte_end_functions(library);
    add_multibyte_variable_functions(library);
    add_numeric_entity_functions(library);
    add_multibyte_splitting_functions(library);
    add_multibyte_settings();
}

} // namespace calf

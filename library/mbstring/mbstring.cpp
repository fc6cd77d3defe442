#include "library/library.h"
#include "library/mbstring/tables.h"

namespace calf {

void add_mbstring_builtins(Library& library) {
    add_multibyte_character_functions(library);
    add_multibyte_conversion_functions(library);
    add_multibyte_search_functions(library);
}

} // namespace calf

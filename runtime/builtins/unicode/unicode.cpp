#include "runtime/builtins/builtins.h"
#include "runtime/builtins/unicode/tables.h"

namespace calf {

void add_unicode_builtins(Library& library) {
    add_multibyte_character_functions(library);
    add_multibyte_conversion_functions(library);
    add_multibyte_search_functions(library);
}

} // namespace calf

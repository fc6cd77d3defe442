#include "runtime/builtins/builtins.h"
#include "runtime/builtins/strings/tables.h"

namespace calf {

void add_strings_builtins(Library& library) {
    add_comparing_functions(library);
    add_csv_functions(library);
    add_ctype_functions(library);
    add_formatting_functions(library);
    add_layout_functions(library);
    add_replacing_functions(library);
    add_scanning_functions(library);
    add_searching_functions(library);
    add_slicing_functions(library);
    add_transforming_functions(library);
}

} // namespace calf

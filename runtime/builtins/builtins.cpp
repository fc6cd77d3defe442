#include "runtime/builtins/builtins.h"

namespace calf {

void add_builtins(Library& library) {
    add_core_builtins(library);
    add_classes_builtins(library);
    add_functions_builtins(library);
    add_lifetime_builtins(library);
    add_arrays_builtins(library);
    add_spl_builtins(library);
    add_strings_builtins(library);
    add_math_builtins(library);
    add_unicode_builtins(library);
    add_hash_builtins(library);
    add_regex_builtins(library);
    add_json_builtins(library);
    add_variables_builtins(library);
    add_output_builtins(library);
    add_files_builtins(library);
    add_process_builtins(library);
}

} // namespace calf

#include "library/library.h"

namespace calf {

void add_builtins(Library& library) {
    add_core_builtins(library);
    add_arrays_builtins(library);
    add_spl_builtins(library);
    add_strings_builtins(library);
    add_ctype_builtins(library);
    add_math_builtins(library);
    add_random_builtins(library);
    add_mbstring_builtins(library);
    add_hash_builtins(library);
    add_pcre_builtins(library);
    add_json_builtins(library);
    add_variables_builtins(library);
    add_output_builtins(library);
    add_files_builtins(library);
    add_process_builtins(library);
    add_date_builtins(library);
    add_tokenizer_builtins(library);
}

} // namespace calf

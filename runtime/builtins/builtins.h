#pragma once

namespace calf {

class Library;

// Adds every built-in function, class and constant of the runtime.
void add_builtins(Library& library);

// Each folder here adds its own.
void add_core_builtins(Library& library);
void add_classes_builtins(Library& library);
void add_functions_builtins(Library& library);
void add_lifetime_builtins(Library& library);
void add_arrays_builtins(Library& library);
void add_spl_builtins(Library& library);
void add_strings_builtins(Library& library);
void add_math_builtins(Library& library);
void add_unicode_builtins(Library& library);
void add_hash_builtins(Library& library);
void add_regex_builtins(Library& library);
void add_json_builtins(Library& library);
void add_variables_builtins(Library& library);
void add_output_builtins(Library& library);
void add_files_builtins(Library& library);
void add_process_builtins(Library& library);

} // namespace calf

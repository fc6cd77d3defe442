#pragma once

namespace calf {

class Library;

// Adds every built-in function, class and constant.
void add_builtins(Library& library);

// The folder of each extension adds its own. So does an optional one, which is named in meson.build instead.
void add_core_builtins(Library& library);
void add_spl_builtins(Library& library);
void add_random_builtins(Library& library);
void add_date_builtins(Library& library);
void add_hash_builtins(Library& library);
void add_pcre_builtins(Library& library);
void add_json_builtins(Library& library);
void add_reflection_builtins(Library& library);

// So do those in standard/.
void add_arrays_builtins(Library& library);
void add_strings_builtins(Library& library);
void add_ini_builtins(Library& library);
void add_math_builtins(Library& library);
void add_variables_builtins(Library& library);
void add_output_builtins(Library& library);
void add_files_builtins(Library& library);
void add_process_builtins(Library& library);

} // namespace calf

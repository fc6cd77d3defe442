#pragma once

namespace calf {

class Library;

namespace process {

void add_clock_builtins(Library& library);
void add_header_builtins(Library& library);
void add_shell_builtins(Library& library);
void add_handle_builtins(Library& library);
void add_system_builtins(Library& library);
void add_system_log_builtins(Library& library);
void add_option_builtins(Library& library);

} // namespace process
} // namespace calf

#pragma once

namespace calf {

class Library;

void add_throwable_classes(Library& library);
void add_error_functions(Library& library);
void add_assertion_functions(Library& library);
void add_caller_functions(Library& library);
void add_constant_builtins(Library& library);
void add_configuration_functions(Library& library);
void add_version_builtins(Library& library);

} // namespace calf

#include "runtime/builtins/builtins.h"
#include "runtime/builtins/core/core_tables.h"

namespace calf {

void add_core_builtins(Library& library) {
    add_throwable_classes(library);
    add_error_functions(library);
    add_assertion_functions(library);
    add_caller_functions(library);
    add_constant_builtins(library);
    add_configuration_functions(library);
    add_version_builtins(library);
}

} // namespace calf

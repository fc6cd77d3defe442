#include "library/core/core_tables.h"
#include "library/library.h"

namespace calf {

void add_core_builtins(Library& library) {
    add_throwable_classes(library);
    add_error_functions(library);
    add_keyword_functions(library);
    add_assertion_functions(library);
    add_caller_functions(library);
    add_constant_builtins(library);
    add_configuration_functions(library);
    add_version_builtins(library);
    add_language_classes(library);
    add_internal_iterator(library);
    add_introspection_functions(library);
    add_inventory_functions(library);
    add_information_functions(library);
    add_callable_builtins(library);
    add_collector_functions(library);
    add_weak_reference_class(library);
    add_weak_map_class(library);
}

} // namespace calf

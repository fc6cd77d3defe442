#pragma once

namespace calf {

class Library;

void add_throwable_classes(Library& library);
void add_error_functions(Library& library);
void add_keyword_functions(Library& library);
void add_assertion_functions(Library& library);
void add_caller_functions(Library& library);
void add_constant_builtins(Library& library);
void add_configuration_functions(Library& library);
void add_version_builtins(Library& library);
void add_language_classes(Library& library);
void add_internal_iterator(Library& library);
void add_introspection_functions(Library& library);
void add_inventory_functions(Library& library);
void add_information_functions(Library& library);
void add_callable_builtins(Library& library);
void add_collector_functions(Library& library);
void add_weak_reference_class(Library& library);
void add_weak_map_class(Library& library);

} // namespace calf

#include "runtime/builtins/classes/classes.h"

#include "runtime/builtins/builtins.h"

namespace calf {

void add_classes_builtins(Library& library) {
    add_language_classes(library);
    add_internal_iterator(library);
    add_introspection_functions(library);
    add_autoload_functions(library);
    add_iterator_functions(library);
}

} // namespace calf

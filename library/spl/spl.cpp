#include "library/spl/spl.h"

#include "library/library.h"

namespace calf {

void add_spl_builtins(Library& library) {
    spl::add_autoload_functions(library);
    spl::add_iterator_functions(library);
    spl::add_array_object(library);
    spl::add_doubly_linked_list(library);
    spl::add_fixed_array(library);
    spl::add_heaps(library);
    spl::add_object_storage(library);
}

} // namespace calf

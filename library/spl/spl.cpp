#include "library/spl/spl.h"

#include "library/library.h"

namespace calf {

void add_spl_builtins(Library& library) {
    spl::add_exceptions(library);
    spl::add_class_list(library);
    spl::add_autoload_functions(library);
    spl::add_iterator_functions(library);
    spl::add_simple_iterators(library);
    spl::add_filter_iterators(library);
    spl::add_regex_iterators(library);
    spl::add_caching_iterators(library);
    spl::add_append_iterator(library);
    spl::add_recursive_iterators(library);
    spl::add_multiple_iterator(library);
    spl::add_array_object(library);
    spl::add_file_info(library);
    spl::add_directory_iterators(library);
    spl::add_file_objects(library);
    spl::add_doubly_linked_list(library);
    spl::add_fixed_array(library);
    spl::add_heaps(library);
    spl::add_object_storage(library);
    spl::add_observers(library);
}

} // namespace calf

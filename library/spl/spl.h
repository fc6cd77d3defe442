#pragma once

#include "runtime/binding/library.h"

// Each family of classes or functions adds itself.
namespace calf::spl {

void add_array_object(Library& library);
void add_doubly_linked_list(Library& library);
void add_fixed_array(Library& library);
void add_heaps(Library& library);
void add_object_storage(Library& library);
void add_observers(Library& library);

void add_simple_iterators(Library& library);
void add_filter_iterators(Library& library);
void add_regex_iterators(Library& library);
void add_caching_iterators(Library& library);
void add_append_iterator(Library& library);
void add_recursive_iterators(Library& library);
void add_multiple_iterator(Library& library);

void add_file_info(Library& library);
void add_directory_iterators(Library& library);
void add_file_objects(Library& library);

void add_exceptions(Library& library);
void add_class_list(Library& library);
void add_autoload_functions(Library& library);
void add_iterator_functions(Library& library);

} // namespace calf::spl

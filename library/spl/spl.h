#pragma once

#include "runtime/binding/library.h"

// Each family of classes or functions adds itself.
namespace calf::spl {

void add_array_object(Library& library);
void add_doubly_linked_list(Library& library);
void add_fixed_array(Library& library);
void add_heaps(Library& library);
void add_object_storage(Library& library);

void add_autoload_functions(Library& library);
void add_iterator_functions(Library& library);

} // namespace calf::spl

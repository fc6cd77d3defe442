#pragma once

namespace calf {

class Library;

void add_language_classes(Library& library);
void add_internal_iterator(Library& library);
void add_introspection_functions(Library& library);
void add_autoload_functions(Library& library);
void add_iterator_functions(Library& library);

} // namespace calf

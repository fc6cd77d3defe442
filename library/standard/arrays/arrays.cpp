#include "library/standard/arrays/arrays.h"

#include "library/library.h"

namespace calf {

void add_arrays_builtins(Library& library) {
    arrays::add_building(library);
    arrays::add_mapping(library);
    arrays::add_merging(library);
    arrays::add_multisort(library);
    arrays::add_pointers(library);
    arrays::add_range(library);
    arrays::add_sampling(library);
    arrays::add_searching(library);
    arrays::add_set_operations(library);
    arrays::add_slicing(library);
    arrays::add_sorting(library);
    arrays::add_symbols(library);
    arrays::add_totals(library);
    arrays::add_walking(library);
}

} // namespace calf

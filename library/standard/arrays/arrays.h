#pragma once

#include <string_view>

#include "runtime/binding/library.h"

// Each file of this folder adds its own functions and constants.
namespace calf::arrays {

inline constexpr std::string_view kArea = "arrays";

void add_building(Library& library);
void add_mapping(Library& library);
void add_merging(Library& library);
void add_multisort(Library& library);
void add_pointers(Library& library);
void add_range(Library& library);
void add_sampling(Library& library);
void add_searching(Library& library);
void add_set_operations(Library& library);
void add_slicing(Library& library);
void add_sorting(Library& library);
void add_symbols(Library& library);
void add_totals(Library& library);
void add_walking(Library& library);

} // namespace calf::arrays

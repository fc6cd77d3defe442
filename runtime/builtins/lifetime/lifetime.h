#pragma once

namespace calf {

class Library;

void add_weak_reference_class(Library& library);
void add_weak_map_class(Library& library);

} // namespace calf

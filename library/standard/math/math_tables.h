#pragma once

namespace calf {

class Library;

void add_base_builtins(Library& library);
void add_rounding_builtins(Library& library);

} // namespace calf

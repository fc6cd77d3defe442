#pragma once

namespace calf {

class Library;

void add_type_builtins(Library& library);
void add_serialization_builtins(Library& library);

} // namespace calf

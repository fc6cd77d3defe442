#include "runtime/binding/library.h"
#include "runtime/builtins/builtins.h"

namespace calf {

void add_variables_builtins(Library& /*library*/) {}

} // namespace calf

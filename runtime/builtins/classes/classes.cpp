#include "runtime/binding/library.h"
#include "runtime/builtins/builtins.h"

namespace calf {

void add_classes_builtins(Library& /*library*/) {}

} // namespace calf

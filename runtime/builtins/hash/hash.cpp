#include "runtime/binding/library.h"
#include "runtime/builtins/builtins.h"

namespace calf {

void add_hash_builtins(Library& /*library*/) {}

} // namespace calf

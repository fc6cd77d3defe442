#include "runtime/builtins/builtins.h"
#include "runtime/builtins/core/core_tables.h"

namespace calf {

void add_core_builtins(Library& library) {
    add_throwable_classes(library);
}

} // namespace calf

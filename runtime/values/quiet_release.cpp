#include "runtime/values/quiet_release.h"

namespace calf {

bool free_if_quiet(HeapCell& cell) noexcept {
    if (cell.type == Type::String) {
        static_cast<String&>(cell).free();
        return true;
    }
    const HeapCell* held = &cell;
    if (cell.type == Type::Reference) {
        const Value& value = static_cast<Reference&>(cell).value;
        held = value.is_counted() && !value.as_cell().is_shared() ? &value.as_cell() : nullptr;
    }
    if (held != nullptr && may_hold_identity(*held)) return false;
    cell.release();
    return true;
}

} // namespace calf

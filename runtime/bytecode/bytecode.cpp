#include "runtime/bytecode/bytecode.h"

#include <utility>

#include "runtime/support/byte_count.h"

namespace calf {

void Bytecode::pack() {
    packed_ops = PackedOps(std::exchange(ops, {}));
    constants.shrink_to_fit();
    temporaries.shrink_to_fit();
}

Bytecode Bytecode::unpacked() const {
    Bytecode code = *this;
    code.ops = std::exchange(code.packed_ops, {}).unpack();
    return code;
}

size_t Bytecode::byte_count() const {
    return packed_ops.byte_count() + byte_count_of(ops, constants, variables, temporaries, handlers,
                                                   jump_tables, types, assumptions, live_ranges,
                                                   inlined_calls);
}

} // namespace calf

#include "runtime/bytecode/bytecode.h"

#include <utility>

#include "runtime/support/byte_count.h"

namespace calf {

ArrayRef JumpTable::cases_for(std::span<const Value> keys) {
    ArrayRef cases = Array::make_hash(keys.size());
    const uint64_t span = 2 * keys.size() + 32;
    bool are_small = true;
    for (size_t position = 0; position < keys.size(); ++position) {
        const Value& value = keys[position];
        const ArrayKey key =
            value.is_int() ? ArrayKey(value.as_int()) : ArrayKey::verbatim(value.as_string());
        if (!cases->contains(key)) cases->set(key, position);
        are_small = are_small && key.is_int() && static_cast<uint64_t>(key.as_int()) < span;
    }
    if (!are_small) return cases;

    // A list with holes needs no hashing.
    ArrayRef list = Array::make(span);
    for (uint64_t key = 0; key < span; ++key) {
        if (const Value* position = cases->find(key)) list->set(key, *position);
    }
    return list;
}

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

#pragma once

#include "runtime/operations/conversions.h"
#include "runtime/values/array.h"
#include "vm/instruction.h"

namespace calf {

// As to_bool(), for a value that is defined and not a reference.
[[gnu::always_inline]] inline bool is_truthy(const Value& value) {
    if (value.type() <= Type::True) return value.is_true();
    if (value.is_int()) return value.as_int() != 0;
    if (value.is_object()) return true;
    if (value.is_array()) return !value.peek_array().is_empty();
    return to_bool(value);
}

// isset() or empty() of what a lookup found, which may be null.
[[gnu::always_inline]] inline bool test_presence(const Instruction& op, const Value* found) {
    if (op.has(kEmpty)) return found == nullptr || !is_truthy(found->deref());
    return found != nullptr && found->deref().is_set();
}

} // namespace calf

#pragma once

#include "runtime/operations/conversions.h"
#include "runtime/values/object.h"
#include "vm/instruction.h"

namespace calf {

// What a test gives that must run no PHP code.
enum class Answer : uint8_t { No, Yes, Unknown };

// As to_bool(), for a value that is defined and not a reference. Unknown where that would warn.
[[gnu::always_inline]] inline Answer quiet_truth(const Value& value) {
    if (value.type() <= Type::True) return Answer{value.is_true()};
    if (value.is_int()) return Answer{value.as_int() != 0};
    if (value.is_object() && value.as_object().native_state() == nullptr) return Answer::Yes;
    if (value.is_array()) return Answer{!value.peek_array().is_empty()};
    return is_nan(value) ? Answer::Unknown : Answer{to_bool(value)};
}

// isset() or empty() of what a lookup found, which may be null.
inline bool test_presence(const Instruction& op, const Value* found) {
    if (op.has(kEmpty)) return found == nullptr || !to_bool(*found);
    return found != nullptr && found->deref().is_set();
}

// The same, but Unknown where it would warn.
[[gnu::always_inline]] inline Answer quiet_presence(const Instruction& op, const Value* found) {
    if (!op.has(kEmpty)) return Answer{found != nullptr && found->deref().is_set()};
    const Answer truth = found != nullptr ? quiet_truth(found->deref()) : Answer::No;
    return truth == Answer::Unknown ? truth : Answer{truth == Answer::No};
}

} // namespace calf

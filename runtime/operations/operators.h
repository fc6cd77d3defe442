#pragma once

#include "runtime/values/value.h"

// PHP's operators in full, with their warnings and errors. The VM inlines the common cases and calls these
// for the rest. All of them look through references.
namespace calf {

Value add(const Value& left, const Value& right);
Value subtract(const Value& left, const Value& right);
Value multiply(const Value& left, const Value& right);
Value divide(const Value& left, const Value& right);
Value modulo(const Value& left, const Value& right);
Value power(const Value& left, const Value& right);
Value shift_left(const Value& left, const Value& right);
Value shift_right(const Value& left, const Value& right);
Value bitwise_or(const Value& left, const Value& right);
Value bitwise_and(const Value& left, const Value& right);
Value bitwise_xor(const Value& left, const Value& right);
Value bitwise_not(const Value& operand);
Value concat(const Value& left, const Value& right);

// As `$target += $more`.
void add_missing_elements(Array& target, const Array& more);

// "a" to "b", "Az" to "Ba", "zz" to "aaa": letters and digits carry until some other byte stops them.
StringRef next_string(const String& text);

// `value` is not a reference, and is out of the reach of a warning's handler.
void increment(Value& value);
void decrement(Value& value);

} // namespace calf

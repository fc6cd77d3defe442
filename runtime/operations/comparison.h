#pragma once

#include "runtime/values/value.h"

// PHP's comparisons. All of them look through references.
namespace calf {

bool strictly_equal(const Value& left, const Value& right);
bool loosely_equal(const Value& left, const Value& right);
// As <=>: -1, 0 or 1, and 1 for values that cannot be ordered.
int compare(const Value& left, const Value& right);

// The same for two strings: as numbers if both are numeric.
bool loosely_equal_strings(const String& left, const String& right);
int compare_strings(const String& left, const String& right);
// Such a string equals another only if their bytes do, so a jump table can stand for `==`.
bool is_non_numeric_string(const Value& value);

} // namespace calf

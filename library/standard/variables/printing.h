#pragma once

#include "runtime/values/value.h"

// The ways in which PHP shows a value.
namespace calf {

// Echoes as it goes, since __debugInfo() may echo too.
void var_dump(const Value& value);
// The same, with reference counts.
void debug_zval_dump(const Value& value);
StringRef print_r_text(const Value& value);
StringRef var_export_text(const Value& value);

} // namespace calf

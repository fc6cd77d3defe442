#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "repl/session/console.h"
#include "runtime/values/value.h"

namespace calf {

// How much of a value is shown.
struct PrintLimits {
    size_t depth = 8;
    size_t items = 100;       // Of one array or object.
    size_t total_items = 400; // Of them all.
    size_t string_bytes = 2000;
    size_t inner_string_bytes = 200; // Of a string inside an array or object.
    bool is_summary = false;         // On one line, and with no call of __debugInfo().
};

inline constexpr PrintLimits kOneLineSummary{.depth = 2,
                                             .items = 5,
                                             .total_items = 8,
                                             .string_bytes = 60,
                                             .inner_string_bytes = 20,
                                             .is_summary = true};

// The value, much as PHP code would write it. The only PHP code that it runs is __debugInfo().
std::string print_value(const Value& value, const Console& console, const PrintLimits& limits = {});

} // namespace calf

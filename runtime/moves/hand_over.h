#pragma once

#include "runtime/model/frame.h"

// Moves after which PHP code may run while the old place stands empty. Each is made only if no such code can
// look there.
namespace calf {

// A shorter string is copied: that costs less than deciding.
inline constexpr size_t kShortestMovedString = 64;

// An array that a `foreach` by reference is in never moves, since that loop starts over on a new array.
inline bool is_worth_moving(const Value& value) {
    if (value.is_array()) return !value.as_array().has_cursors();
    return value.is_string() && value.as_string().size() >= kShortestMovedString;
}

// Whether an argument would be unshared but for the place that it came from.
inline bool is_worth_handing_over(const Value& argument) {
    return is_worth_moving(argument) && argument.as_cell().refcount == 2;
}

// For a DO with kMove, before its call starts: empties the dead variables that were sent, and the place that
// the result will overwrite, so that the callee holds the only count. `arguments` stand by position.
void hand_over_arguments(Frame& caller, const Function& callee, std::span<const Value> arguments);

// Empties a variable that nothing in its function reads again, and whose value something else holds too.
// Returns false if that could be seen.
bool give_up_dead_variable(Frame& frame, uint32_t variable);

// Why a variable cannot stand empty while other code runs, whatever it holds.
enum class Exposure : uint8_t { None, Trace, Global };
Exposure exposure_of(const Frame& frame, uint32_t variable);

} // namespace calf

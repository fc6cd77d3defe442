#pragma once

#include <string_view>

#include "repl/session/evaluator.h"

namespace calf {

// Runs the code again and again, and prints the time and the copies that a run takes.
void time_code(Evaluator& evaluator, Console& console, std::string_view code);
// Runs the code once, and prints its hottest functions and lines, also if it fails or is interrupted.
void profile_code(Evaluator& evaluator, Console& console, std::string_view code);

} // namespace calf

#pragma once

#include <string_view>

#include "repl/session/evaluator.h"

namespace calf {

// Runs the code again and again, and prints the time and the copies that a run takes.
void time_code(Evaluator& evaluator, Console& console, std::string_view code);

} // namespace calf

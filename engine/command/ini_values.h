#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/engine.h"

namespace calf {

// Reads the value in `-d name=value` as php does: quotes, ${VARIABLE}, the engine's constants, words such
// as Off, and the bit operators of `E_ALL & ~E_NOTICE`. Nothing if it is malformed.
std::optional<std::string> evaluate_ini_value(Engine& engine, std::string_view text);

} // namespace calf

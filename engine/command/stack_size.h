#pragma once

#include "engine/engine.h"

namespace calf {

// Enlarges the main thread's stack, and gives the options for an engine that runs on it.
EngineOptions with_large_stack(EngineOptions options);

} // namespace calf

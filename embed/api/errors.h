#pragma once

#include "embed/api/handles.h"

namespace calf::api {

// Describes what is unwinding. An exception is taken; an exit or a fatal error stays pending.
calf_error take_error(calf_engine& engine);

// Describes a warning or a fatal error.
calf_error describe(calf_engine& engine, const RecordedError& error);

} // namespace calf::api

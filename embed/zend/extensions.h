#pragma once

#include <string>
#include <string_view>

#include "engine/engine.h"

namespace calf {

// As `-d extension=path`, before any code runs. Returns why it was refused, or nothing.
std::string load_extension(Engine& engine, std::string_view path);

} // namespace calf

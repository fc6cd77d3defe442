#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "engine/engine.h"

namespace calf {

// Gives an engine with its settings and arguments in place. `:reset` asks for another.
using EngineMaker = std::function<std::unique_ptr<Engine>()>;

// Runs `file`, then reads entries from standard input until it ends or one exits. Shuts the engine down, and
// returns the exit status.
int run_repl(const EngineMaker& make_engine, const std::optional<std::string>& file);

} // namespace calf

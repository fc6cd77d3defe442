#include "cli/repl/repl.h"

#include <array>
#include <cstdio>

namespace calf {

int run_repl(const EngineMaker& make_engine, const std::optional<std::string>& file) {
    const std::unique_ptr<Engine> engine = make_engine();
    if (file) engine->run_code("require $argv[0];");
    std::array<char, 4096> line;
    while (std::fgets(line.data(), line.size(), stdin) != nullptr) {
        engine->run_code(line.data());
    }
    return engine->shut_down();
}

} // namespace calf

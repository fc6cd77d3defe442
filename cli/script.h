#pragma once

#include <optional>
#include <string>

namespace calf {

inline constexpr const char* kStandardInputName = "Standard input code";

struct Script {
    std::string source;
    std::string name; // As $argv[0].
    std::string path; // As __FILE__.
    bool starts_in_code = false;
};

Script script_from_code(std::string code);
// From standard input if there is no file. On failure it prints the reason, and gives nothing.
std::optional<Script> read_script(const std::optional<std::string>& file);

} // namespace calf

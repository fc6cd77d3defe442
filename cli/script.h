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

std::optional<std::string> read_file(const std::string& path);
// The path itself if it leads nowhere.
std::string real_path(const std::string& path);
bool is_folder(const std::string& path);

Script script_from_code(std::string code);
// From standard input if there is no file. On failure it prints the reason, and gives nothing.
std::optional<Script> read_script(const std::optional<std::string>& file);

} // namespace calf

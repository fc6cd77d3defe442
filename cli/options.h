#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/engine.h"
#include "engine/profile/profiled_run.h"

namespace calf {

struct CommandLine {
    enum class Action { Run, Interact, Dump, CheckSyntax, ShowHelp, ShowVersion };
    enum class CopyReport { None, Text, Json };

    Action action = Action::Run;
    EngineOptions engine;
    CopyReport copy_report = CopyReport::None;
    std::optional<uint64_t> max_copied_bytes;
    std::vector<ProfileReport> profile_reports;
    DumpOptions dump;
    bool checks_leaks = false;
    bool stresses_collector = false;
    bool shows_call_statistics = false;
    std::vector<std::pair<std::string, std::string>> settings; // The values are as they were typed.
    std::optional<std::string> ini_path;                       // From -c.
    bool skips_ini_file = false;
    std::optional<std::string> code;    // From -r.
    std::optional<std::string> file;    // With neither, the script is on standard input.
    std::vector<std::string> arguments; // For the script. With -l, more files.
};

// Nothing if the line is refused, and then the reason has been printed.
std::optional<CommandLine> parse_command_line(int argc, char** argv);

extern const char* const kUsage;

} // namespace calf

#include "cli/settings.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>

#include "cli/script.h"
#include "engine/command/ini_values.h"
#include "engine/command/messages.h"

namespace calf {
namespace {

constexpr std::string_view kExtensionSetting = "extension";

// A relative path would lead into the working folder, where anyone may have left a file.
const char* folder_in(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && *value == '/' ? value : nullptr;
}

std::optional<std::string> find_ini_file(const CommandLine& line) {
    if (line.ini_path) return is_folder(*line.ini_path) ? *line.ini_path + "/calf.ini" : line.ini_path;
    if (line.skips_ini_file) return std::nullopt;
    if (const char* named = std::getenv("CALF_INI"))
        return *named != '\0' ? std::optional(named) : std::nullopt;
    std::string own;
    if (const char* home = folder_in("HOME")) own = fmt::format("{}/.config/calf/calf.ini", home);
    if (const char* configuration = folder_in("XDG_CONFIG_HOME"))
        own = fmt::format("{}/calf/calf.ini", configuration);
    for (const char* path : {own.c_str(), "/etc/calf/calf.ini"}) {
        if (access(path, F_OK) == 0) return path;
    }
    return std::nullopt;
}

SettingList settings_in_file(Engine& engine, const std::string& path) {
    const std::optional<std::string> text = read_file(path);
    std::string failure = fmt::format("cannot read {}", path);
    const std::optional<SettingList> settings =
        text ? read_ini_file(engine, real_path(path), *text, failure) : std::nullopt;
    if (!settings) complain(fmt::format("ignoring the ini file: {}", failure));
    return settings.value_or(SettingList());
}

} // namespace

std::vector<std::string> apply_settings(Engine& engine, const CommandLine& line) {
    std::vector<std::string> extensions;
    const auto apply = [&](const std::string& name, const std::string& value) {
        if (name == kExtensionSetting) return extensions.push_back(value);
        if (name == "open_basedir" && !value.empty())
            return complain("ignoring open_basedir, which calf does not have");
        engine.configure(name, value);
    };
    if (const std::optional<std::string> path = find_ini_file(line)) {
        for (const auto& [name, value] : settings_in_file(engine, *path)) {
            apply(name, value);
        }
    }
    for (const auto& [name, text] : line.settings) {
        if (const std::optional<std::string> value =
                name == kExtensionSetting ? text : evaluate_ini_value(engine, text)) {
            apply(name, *value);
        } else {
            complain(
                fmt::format("ignoring -d {}={}: put the value in quotes if it is plain text", name, text));
        }
    }
    return extensions;
}

} // namespace calf

// phpinfo(), and the constants that tell where things are installed.
#include <algorithm>

#include "library/core/core_tables.h"
#include "runtime/binding/constants.h"
#include "runtime/binding/library.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"
#include "runtime/output/output.h"
#include "runtime/settings/extensions.h"

namespace calf {
namespace {

enum InfoPart : int64_t { kGeneralInfo = 1, kConfigurationInfo = 4, kModulesInfo = 8, kAllInfo = 0xFFFFFFFF };

constexpr std::string_view kConfigurationFolder = "/etc/calf";

std::string text_of_constant(std::string_view name) {
    return std::string(*to_string(*find_constant(name)));
}

void show_general_info() {
    const std::string& file = runtime().settings.file;
    echo(fmt::format("PHP Version => {}\n\ncalf Version => " CALF_VERSION
                     "\nServer API => Command Line Interface\n"
                     "Configuration File (php.ini) Path => {}\nLoaded Configuration File => {}\n",
                     text_of_constant("PHP_VERSION"), kConfigurationFolder, file.empty() ? "(none)" : file));
}

void show_extension_info(std::string_view extension, std::vector<SettingInfo> settings) {
    std::erase_if(settings, [&](const SettingInfo& setting) { return setting.extension != extension; });
    std::ranges::sort(settings, {}, &SettingInfo::name);
    echo(fmt::format("\n{}\n", extension));
    if (!settings.empty()) echo("\nDirective => Local Value => Master Value\n");
    const auto shown = [](const std::optional<std::string>& value) {
        return value->empty() ? "no value" : *value;
    };
    for (const SettingInfo& setting : settings) {
        echo(fmt::format("{} => {} => {}\n", setting.name, shown(runtime().settings.get(setting.name)),
                         shown(runtime().settings.get_original(setting.name))));
    }
}

bool phpinfo(int64_t parts) {
    echo("phpinfo()\n");
    if ((parts & kGeneralInfo) != 0) show_general_info();
    for (const std::string_view extension : Extensions::current().built_in) {
        const int64_t part = extension == "Core" ? kConfigurationInfo | kModulesInfo : int64_t{kModulesInfo};
        if ((parts & part) != 0) show_extension_info(extension, built_in_settings());
    }
    for (size_t index = 0; (parts & kModulesInfo) != 0 && index < Extensions::current().loaded.size();
         ++index) {
        show_extension_info(Extensions::current().loaded[index].name, {});
    }
    return true;
}

// The folder that the program is in, or one above that.
template <int Levels>
Value folder_of_binary() {
    std::string path = text_of_constant("PHP_BINARY");
    for (int level = 0; level < Levels; ++level) {
        path.resize(std::min(path.rfind('/'), path.size()));
    }
    return path;
}

constexpr Builtin kInformationFunctions[] = {builtin<phpinfo>("phpinfo(int $flags = INFO_ALL): true")};

constexpr BuiltinConstant kInformationConstants[] = {
    {"INFO_GENERAL", int64_t{kGeneralInfo}},
    {"INFO_CREDITS", int64_t{2}},
    {"INFO_CONFIGURATION", int64_t{kConfigurationInfo}},
    {"INFO_MODULES", int64_t{kModulesInfo}},
    {"INFO_ENVIRONMENT", int64_t{16}},
    {"INFO_VARIABLES", int64_t{32}},
    {"INFO_LICENSE", int64_t{64}},
    {"INFO_ALL", int64_t{kAllInfo}},
    {"PHP_BINDIR", folder_of_binary<1>},
    {"PHP_PREFIX", folder_of_binary<2>},
    {"PHP_CONFIG_FILE_PATH", kConfigurationFolder},
    {"PHP_CONFIG_FILE_SCAN_DIR", std::string_view()},
    {"PHP_EXTENSION_DIR", std::string_view()},
};

} // namespace

void add_information_functions(Library& library) {
    library.add("core", kInformationFunctions);
    library.add(kInformationConstants);
}

} // namespace calf

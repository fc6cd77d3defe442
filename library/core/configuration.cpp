// Settings, included files and resources.
#include <algorithm>

#include "library/core/core_tables.h"
#include "runtime/binding/library.h"
#include "runtime/loading/includes.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"
#include "runtime/settings/extensions.h"
#include "runtime/settings/quantity.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

enum SettingAccess : int64_t { kByScript = 1, kByFolder = 2, kBySystem = 4, kByAll = 7 };

OrFalse<std::string> ini_get(std::string_view option) {
    std::optional<std::string> value = runtime().settings.get(option);
    if (!value) return std::nullopt;
    return std::move(*value);
}

OrFalse<std::string> ini_set(std::string_view option, const Value& value) {
    if (value.is_counted() && !value.is_string()) {
        throw_argument_type_error(2, "must be of type string|int|float|bool|null");
    }
    OrFalse<std::string> old_value = ini_get(option);
    if (!runtime().settings.set_from_script(option, *to_string(value))) return std::nullopt;
    return old_value;
}

// PHP has no value at all for most of the settings whose default is empty.
Value setting_value(const std::optional<std::string>& value) {
    return value && !value->empty() ? Value(*value) : Value();
}

OrFalse<ArrayRef> ini_get_all(const String* extension, bool with_details) {
    if (extension && (lowercase(*extension) != extension->view() || !is_extension_loaded(*extension))) {
        function_warning(R"(Extension "{}" cannot be found)", *extension);
        return std::nullopt;
    }
    std::vector<SettingInfo> all = built_in_settings();
    for (const auto& [name, setting] : Extensions::current().settings) {
        all.push_back({name, std::string_view(name).substr(0, name.find('.')), setting.is_open_to_scripts});
    }
    std::ranges::sort(all, {}, &SettingInfo::name);
    ArrayRef listed = Array::make_hash();
    for (const SettingInfo& setting : all) {
        if (extension && extension->view() != "core" && lowercase(setting.extension) != extension->view())
            continue;
        const Value value = setting_value(runtime().settings.get(setting.name));
        ArrayRef details = Array::make_hash(3);
        details->set("global_value", setting_value(runtime().settings.get_original(setting.name)));
        details->set("local_value", value);
        details->set("access", setting.is_open_to_scripts ? int64_t{kByAll} : kByFolder | kBySystem);
        listed->set(setting.name, with_details ? Value(details) : value);
    }
    return listed;
}

Value get_cfg_var(std::string_view option) {
    const std::optional<std::string> value = runtime().settings.get_configured(option);
    return value ? Value(*value) : Value(false);
}

Value loaded_ini_file() {
    return runtime().settings.file.empty() ? Value(false) : Value(runtime().settings.file);
}

// calf reads one at most.
bool scanned_ini_files() {
    return false;
}

void ini_restore(std::string_view option) {
    runtime().settings.restore(option);
}

int64_t ini_parse_quantity(std::string_view shorthand) {
    const Quantity quantity = parse_quantity(shorthand);
    if (!quantity.complaint.empty()) warning("{}", quantity.complaint);
    return quantity.value;
}

OrFalse<std::string> get_include_path() {
    return ini_get("include_path");
}

OrFalse<std::string> set_include_path(const String& path) {
    if (path.view().find('\0') != std::string_view::npos) {
        throw_argument_value_error(1, "must not contain any null bytes");
    }
    return ini_set("include_path", path);
}

const Resource& resource_argument(const Value& value) {
    if (!value.is_resource())
        throw_argument_type_error(1, "must be of type resource, {} given", value_name(value));
    return value.as<Resource>();
}

std::string_view get_resource_type(const Value& resource) {
    return resource_argument(resource).kind();
}

int64_t get_resource_id(const Value& resource) {
    return resource_argument(resource).id;
}

constexpr Builtin kConfigurationFunctions[] = {
    builtin<ini_get>("ini_get(string $option): string|false"),
    builtin<ini_set>("ini_set(string $option, $value): string|false"),
    builtin<ini_set>("ini_alter(string $option, $value): string|false"),
    builtin<ini_get_all>("ini_get_all(?string $extension = null, bool $details = true): array|false"),
    builtin<get_cfg_var>("get_cfg_var(string $option): array|string|false"),
    builtin<loaded_ini_file>("php_ini_loaded_file(): string|false"),
    builtin<scanned_ini_files>("php_ini_scanned_files(): string|false"),
    builtin<ini_restore>("ini_restore(string $option): void"),
    builtin<ini_parse_quantity>("ini_parse_quantity(string $shorthand): int"),
    builtin<get_include_path>("get_include_path(): string|false"),
    builtin<set_include_path>("set_include_path(string $include_path): string|false"),
    builtin<included_files>("get_included_files(): array"),
    builtin<included_files>("get_required_files(): array"),
    builtin<get_resource_type>("get_resource_type($resource): string"),
    builtin<get_resource_id>("get_resource_id($resource): int"),
};

constexpr BuiltinConstant kConfigurationConstants[] = {
    {"INI_USER", int64_t{kByScript}},
    {"INI_PERDIR", int64_t{kByFolder}},
    {"INI_SYSTEM", int64_t{kBySystem}},
    {"INI_ALL", int64_t{kByAll}},
};

} // namespace

void add_configuration_functions(Library& library) {
    library.add("core", kConfigurationFunctions);
    library.add(kConfigurationConstants);
}

} // namespace calf

// Settings, included files and resources.
#include "library/core/core_tables.h"
#include "runtime/binding/library.h"
#include "runtime/loading/includes.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"
#include "runtime/settings/quantity.h"

namespace calf {
namespace {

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
    {"INI_USER", int64_t{1}},
    {"INI_PERDIR", int64_t{2}},
    {"INI_SYSTEM", int64_t{4}},
    {"INI_ALL", int64_t{7}},
};

} // namespace

void add_configuration_functions(Library& library) {
    library.add("core", kConfigurationFunctions);
    library.add(kConfigurationConstants);
}

} // namespace calf

#include "runtime/settings/settings.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

#include "runtime/errors/errors.h"
#include "runtime/limits/time_limits.h"
#include "runtime/settings/extensions.h"
#include "runtime/settings/quantity.h"
#include "runtime/settings/time_zones.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

constexpr int64_t kMaxTraceStringLength = 1000000;
constexpr size_t kSmallestMemoryLimit = size_t{2} << 20;

enum class Access : uint8_t { Script, CommandLine };

struct Definition {
    std::string_view name;
    std::string_view default_value;
    Access access = Access::Script;
};

// The defaults are those of `php -n`.
constexpr Definition kDefinitions[] = {
    {"precision", "14"},
    {"serialize_precision", "-1"},
    {"error_reporting", ""},
    {"display_errors", "1"},
    {"display_startup_errors", "1"},
    {"html_errors", "0"},
    {"log_errors", "0"},
    {"error_log", ""},
    {"error_prepend_string", ""},
    {"error_append_string", ""},
    {"ignore_repeated_errors", "0"},
    {"ignore_repeated_source", "0"},
    {"include_path", kDefaultIncludePath},
    {"memory_limit", "128M"},
    {"fatal_error_backtraces", "1"},
    {"fiber.stack_size", ""},
    {"max_execution_time", "0"},
    {"zend.assertions", "1"},
    {"zend.enable_gc", "1"},
    {"zend.exception_ignore_args", "0"},
    {"zend.exception_string_param_max_len", "15"},
    {"assert.active", "1"},
    {"assert.bail", "0"},
    {"assert.callback", ""},
    {"assert.exception", "1"},
    {"assert.warning", "1"},
    {"pcre.backtrack_limit", "1000000"},
    {"pcre.jit", "1"},
    {"pcre.recursion_limit", "100000"},
    {"arg_separator.output", "&"},
    {"auto_detect_line_endings", "0"},
    {"bcmath.scale", "0"},
    {"date.timezone", "UTC"},
    {"default_charset", "UTF-8"},
    {"default_socket_timeout", "60"},
    {"implicit_flush", "1"},
    {"internal_encoding", ""},
    {"unserialize_callback_func", ""},
    {"unserialize_max_depth", "4096"},
    {"arg_separator.input", "&", Access::CommandLine},
    {"allow_url_fopen", "1", Access::CommandLine},
    {"allow_url_include", "0", Access::CommandLine},
    {"auto_append_file", "", Access::CommandLine},
    {"auto_prepend_file", "", Access::CommandLine},
    {"disable_functions", "", Access::CommandLine},
    {"max_memory_limit", "-1", Access::CommandLine},
    {"max_input_nesting_level", "64", Access::CommandLine},
    {"max_input_vars", "1000", Access::CommandLine},
    {"output_buffering", "0", Access::CommandLine},
    {"output_handler", "", Access::CommandLine},
    {"phar.require_hash", "1", Access::CommandLine},
    {"short_open_tag", "1", Access::CommandLine},
    {"sys_temp_dir", "", Access::CommandLine},
    {"variables_order", "EGPCS", Access::CommandLine},
    // These concern what calf lacks. They are only stored, so that scripts which set them run unchanged.
    {"default_mimetype", "text/html"},
    {"docref_ext", ""},
    {"docref_root", ""},
    {"ignore_user_abort", "0"},
    {"input_encoding", ""},
    {"output_encoding", ""},
    {"report_memleaks", "1"},
    {"user_agent", ""},
    {"open_basedir", "", Access::CommandLine},
    {"phar.readonly", "1", Access::CommandLine},
    {"post_max_size", "8M", Access::CommandLine},
    {"register_argc_argv", "0", Access::CommandLine},
    {"upload_max_filesize", "2M", Access::CommandLine},
    {"zend.max_allowed_stack_size", "0", Access::CommandLine},
    {"zend.reserved_stack_size", "0", Access::CommandLine},
};

// The definitions by a hash of their names, open-addressed. Each entry is an index plus one, or 0.
using DefinitionIndex = std::array<uint8_t, 512>;

constexpr size_t first_probe(std::string_view name) {
    const auto byte_at = [name](size_t at) { return size_t{static_cast<unsigned char>(name[at])}; };
    return name.size() * 37 + byte_at(0) * 11 + byte_at(name.size() / 2) * 5 + byte_at(name.size() - 1);
}

constexpr DefinitionIndex kDefinitionIndex = [] {
    DefinitionIndex index{};
    for (uint8_t ordinal = 0; const Definition& definition : kDefinitions) {
        size_t probe = first_probe(definition.name);
        while (index[probe % index.size()] != 0) {
            ++probe;
        }
        index[probe % index.size()] = ++ordinal;
    }
    return index;
}();

const Definition* find_definition(std::string_view name) {
    if (name.empty()) return nullptr;
    for (size_t probe = first_probe(name);; ++probe) {
        const uint8_t ordinal = kDefinitionIndex[probe % kDefinitionIndex.size()];
        if (ordinal == 0) return nullptr;
        if (kDefinitions[ordinal - 1].name == name) return &kDefinitions[ordinal - 1];
    }
}

// Few settings are ever changed, and their sizes tell most names apart with no call.
template <typename Values>
auto* find_value(Values& values, std::string_view name) {
    const auto found =
        std::find_if(values.begin(), values.end(), [name](const auto& entry) { return entry.first == name; });
    return found != values.end() ? &found->second : nullptr;
}

std::string_view extension_of(std::string_view setting) {
    constexpr std::pair<std::string_view, std::string_view> kPrefixes[] = {
        {"pcre.", "pcre"},
        {"date.", "date"},
        {"phar.", "Phar"},
        {"bcmath.", "bcmath"},
        {"assert.", "standard"},
        {"user_agent", "standard"},
        {"default_socket_timeout", "standard"},
        {"auto_detect_line_endings", "standard"},
        {"unserialize_max_depth", "standard"},
    };
    for (const auto& [prefix, extension] : kPrefixes) {
        if (setting.starts_with(prefix)) return extension;
    }
    return "Core";
}

const Extensions::Setting* find_extension_setting(std::string_view name) {
    const auto& settings = Extensions::current().settings;
    const auto found = settings.find(name);
    return found != settings.end() ? &found->second : nullptr;
}

// An unknown name may belong to an extension that is yet to be loaded.
bool offer_to_extension(std::string_view name, std::string_view value) {
    if (const Extensions::Setting* setting = find_extension_setting(name)) return setting->accept(value);
    Extensions::current().unclaimed_settings.insert_or_assign(std::string(name), value);
    return false;
}

bool is_open_to_scripts(std::string_view name) {
    if (const Definition* definition = find_definition(name)) return definition->access == Access::Script;
    const Extensions::Setting* setting = find_extension_setting(name);
    return setting != nullptr && setting->is_open_to_scripts;
}

// Nothing unless the text is just that.
std::optional<int64_t> parse_plain_int(std::string_view text) {
    int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

int64_t parse_int(std::string_view text) {
    if (const std::optional<int64_t> number = parse_plain_int(text)) return *number;
    return std::strtoll(std::string(text).c_str(), nullptr, 10);
}

bool parse_bool(std::string_view text) {
    if (text.empty()) return false;
    if (!is_alpha(text.front())) return parse_int(text) != 0;
    const std::string word = lowercase(text);
    return word == "on" || word == "yes" || word == "true";
}

bool set_precision(int& precision, std::string_view text) {
    const int64_t digits = parse_int(text);
    if (digits < -1) return false;
    precision = static_cast<int>(std::min<int64_t>(digits, INT32_MAX));
    return true;
}

// Who changes a setting, as messages say it.
std::string origin_of_change() {
    return core().frame != nullptr ? running_function_name() + "()" : "PHP Startup";
}

// These may only keep their defaults.
void deprecate_change(const Definition& definition, std::string_view value) {
    const std::string_view name = definition.name;
    if (!name.starts_with("assert.") && name != "report_memleaks" && name != "auto_detect_line_endings")
        return;
    const bool differs = name == "assert.callback"
                             ? !value.empty()
                             : parse_bool(value) != parse_bool(definition.default_value);
    if (!differs) return;
    if (name.starts_with("assert.")) deprecated("{}: {} INI setting is deprecated", origin_of_change(), name);
    if (name == "report_memleaks") deprecated("{}: Directive '{}' is deprecated", origin_of_change(), name);
    if (name == "auto_detect_line_endings") deprecated("{} is deprecated", name);
}

int64_t checked_quantity(std::string_view name, std::string_view text) {
    const Quantity quantity = parse_quantity(text);
    if (!quantity.complaint.empty()) warning("Invalid \"{}\" setting. {}", name, quantity.complaint);
    return quantity.value;
}

bool set_fiber_stack_size(size_t& size, std::string_view text) {
    const int64_t bytes = checked_quantity("fiber.stack_size", text);
    if (bytes < 0) {
        warning("fiber.stack_size must be a positive number");
        return false;
    }
    size = static_cast<size_t>(bytes);
    return true;
}

bool check_time_zone(std::string_view name) {
    if (name == "UTC" || find_zone_name(installed_zone_names(), name) != nullptr) return true;
    warning("{}: Invalid date.timezone value '{}', using 'UTC' instead", origin_of_change(), name);
    return false;
}

bool set_memory_limit(std::string_view text) {
    const int64_t bytes = checked_quantity("memory_limit", text);
    const auto limit = static_cast<size_t>(bytes);
    const size_t usage = std::max(heap().used(), kSmallestMemoryLimit);
    if (limit < usage) {
        warning("Failed to set memory limit to {} bytes (Current memory usage is {} bytes)", limit, usage);
        return false;
    }
    heap().set_limit(bytes < 0 ? Heap::kUnlimited : limit);
    // Garbage must be collected before it alone reaches the limit.
    size_t& threshold = core().collection_threshold;
    threshold = std::min(threshold, heap().used() + (limit - heap().used()) / 2);
    return true;
}

// A request for no limit at all is capped without a warning.
bool exceeds_memory_ceiling(const Settings& settings, std::string_view limit) {
    const int64_t wanted = parse_quantity(limit).value;
    const int64_t ceiling = settings.get_int("max_memory_limit");
    if (static_cast<size_t>(wanted) <= static_cast<size_t>(ceiling)) return false;
    if (wanted != -1) {
        warning("Failed to set memory_limit to {} bytes. Setting to max_memory_limit instead (currently: {} "
                "bytes)",
                wanted, ceiling);
    }
    return true;
}

} // namespace

std::vector<SettingInfo> built_in_settings() {
    std::vector<SettingInfo> settings;
    for (const Definition& definition : kDefinitions) {
        settings.push_back(
            {definition.name, extension_of(definition.name), definition.access == Access::Script});
    }
    return settings;
}

std::optional<std::string> Settings::get(std::string_view name) const {
    if (const std::string* changed = find_value(changed_, name)) return *changed;
    if (const Definition* definition = find_definition(name)) return std::string(definition->default_value);
    if (const Extensions::Setting* setting = find_extension_setting(name)) return setting->first_value;
    return std::nullopt;
}

std::optional<std::string> Settings::get_original(std::string_view name) const {
    const auto original = originals_.find(name);
    return original != originals_.end() ? original->second : get(name);
}

std::optional<std::string> Settings::get_configured(std::string_view name) const {
    const auto& unclaimed = Extensions::current().unclaimed_settings;
    if (const auto found = unclaimed.find(name); found != unclaimed.end()) return found->second;
    if (!changed_.contains(name)) return std::nullopt;
    const bool had_default = originals_.contains(name) && get_original(name) == Settings().get(name);
    return had_default ? std::nullopt : get_original(name);
}

int64_t Settings::get_int(std::string_view name) const {
    const std::string text = get(name).value_or("");
    const std::optional<int64_t> decimal = text[0] > '0' ? parse_plain_int(text) : std::nullopt;
    return decimal ? *decimal : parse_quantity(text).value;
}

bool Settings::get_bool(std::string_view name) const {
    return parse_bool(get(name).value_or(""));
}

bool Settings::set(std::string_view name, std::string_view value) {
    if (name == "memory_limit" && exceeds_memory_ceiling(*this, value))
        return set(name, *get("max_memory_limit"));
    if (find_definition(name) != nullptr ? !apply(name, value) : !offer_to_extension(name, value))
        return false;
    if (std::string* changed = find_value(changed_, name)) {
        changed->assign(value);
    } else {
        changed_.emplace(name, value);
    }
    if (name == "max_memory_limit") set("memory_limit", *get("memory_limit"));
    return true;
}

bool Settings::set_from_script(std::string_view name, std::string_view value) {
    if (!is_open_to_scripts(name)) return false;
    if (std::count(locked_.begin(), locked_.end(), name) != 0) return false;
    // At -1 assertions are not compiled, so it is too late to switch.
    if (name == "zend.assertions" && parse_int(value) != assertions &&
        (assertions < 0 || parse_int(value) < 0)) {
        warning("zend.assertions may be completely enabled or disabled only in php.ini");
        return false;
    }
    if (find_value(originals_, name) == nullptr) originals_.emplace(name, *get(name));
    return set(name, value);
}

void Settings::restore(std::string_view name) {
    const auto original = originals_.find(name);
    if (original == originals_.end()) return;
    set(name, original->second);
    if (!original->second.empty()) return;
    if (name == "error_reporting") error_reporting = kAllErrors;
    if (name == "fiber.stack_size") fiber_stack_size = kDefaultFiberStackSize;
}

void Settings::lock(std::string_view name) {
    if (std::count(locked_.begin(), locked_.end(), name) == 0) locked_.emplace_back(name);
    originals_.erase(std::string(name));
}

int Settings::unsilenced_error_reporting() const {
    const std::string level = *get("error_reporting");
    return level.empty() ? kAllErrors : static_cast<int>(parse_int(level));
}

bool Settings::apply(std::string_view name, std::string_view value) {
    deprecate_change(*find_definition(name), value);
    if (name == "precision") return set_precision(precision, value);
    if (name == "serialize_precision") return set_precision(serialize_precision, value);
    if (name == "memory_limit") return set_memory_limit(value);
    if (name == "fiber.stack_size") return set_fiber_stack_size(fiber_stack_size, value);
    if (name == "date.timezone") return check_time_zone(value);
    if (name == "include_path" || name.starts_with("arg_separator.")) return !value.empty();
    if (name == "bcmath.scale") return parse_int(value) >= 0 && parse_int(value) <= INT32_MAX;
    if (name == "zend.exception_string_param_max_len") {
        return parse_int(value) >= 0 && parse_int(value) <= kMaxTraceStringLength;
    }
    if (name == "max_execution_time") TimeLimits::current().set_execution_time(parse_int(value));
    if (name == "error_reporting") error_reporting = static_cast<int>(parse_int(value));
    if (name == "zend.assertions") assertions = static_cast<int>(parse_int(value));
    if (name == "zend.exception_ignore_args") exception_ignore_args = parse_bool(value);
    if (name == "pcre.jit") pcre_jit = parse_bool(value);
    if (name == "pcre.backtrack_limit") pcre_backtrack_limit = parse_quantity(value).value;
    if (name == "pcre.recursion_limit") pcre_recursion_limit = parse_quantity(value).value;
    return true;
}

} // namespace calf

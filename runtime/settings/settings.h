#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace calf {

inline constexpr std::string_view kDefaultIncludePath = ".:/usr/share/php";
inline constexpr size_t kDefaultMemoryLimit = size_t{128} << 20;
inline constexpr size_t kDefaultFiberStackSize = size_t{2} << 20;

struct SettingInfo {
    std::string_view name;
    std::string_view extension;
    bool is_open_to_scripts;
};

std::vector<SettingInfo> built_in_settings();

// The ini settings. Those that the engine reads often are also kept parsed.
class Settings {
public:
    // Nothing for an unknown name.
    std::optional<std::string> get(std::string_view name) const;
    // As get(), but as it was before a script changed it.
    std::optional<std::string> get_original(std::string_view name) const;
    // The same, but nothing unless the command line or a host set it.
    std::optional<std::string> get_configured(std::string_view name) const;
    int64_t get_int(std::string_view name) const;
    bool get_bool(std::string_view name) const;
    // False for an unknown name or a value that is refused.
    bool set(std::string_view name, std::string_view value);

    // As set(), for a running script, which may not change those that only the command line can.
    bool set_from_script(std::string_view name, std::string_view value);
    // Gives the setting the value that it had before a script changed it.
    void restore(std::string_view name);
    // From now on only set() changes the setting.
    void lock(std::string_view name);

    // As it was last set, whatever `@` has made of it.
    int unsilenced_error_reporting() const;

    std::string file; // The ini file, if one was read.
    int error_reporting = 30719;
    int precision = 14;
    int serialize_precision = -1;
    int assertions = 1;
    bool exception_ignore_args = false;
    bool pcre_jit = true;
    int64_t pcre_backtrack_limit = 1000000;
    int64_t pcre_recursion_limit = 100000;
    size_t fiber_stack_size = kDefaultFiberStackSize;

private:
    using Values = std::map<std::string, std::string, std::less<>>;

    bool apply(std::string_view name, std::string_view value);

    Values changed_;
    Values originals_;
    std::vector<std::string> locked_;
};

} // namespace calf

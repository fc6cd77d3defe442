#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace calf {

// The ini settings. Those that the engine reads often are also kept parsed.
class Settings {
public:
    // Nothing for an unknown name.
    std::optional<std::string> get(std::string_view name) const;
    int64_t get_int(std::string_view name) const;
    bool get_bool(std::string_view name) const;
    // False for an unknown name or a value that is refused.
    bool set(std::string_view name, std::string_view value);

    int error_reporting = 32767;
    int precision = 14;
    int serialize_precision = -1;
    int assertions = 1;
    bool exception_ignore_args = false;

private:
    std::map<std::string, std::string, std::less<>> changed_;
};

} // namespace calf

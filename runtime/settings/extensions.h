#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace calf {

// An engine's extensions, and the settings of those that were loaded from files.
struct Extensions {
    struct Module {
        std::string name;
        std::string version; // Empty if it has none.
    };

    struct Setting {
        std::string first_value;
        bool is_open_to_scripts = false;
        std::function<bool(std::string_view)> accept; // Told of each new value, which it may refuse.
    };

    static Extensions& current();

    // In any case. Null if it is not loaded.
    const Module* find(std::string_view name) const;

    std::vector<std::string_view> built_in;
    std::vector<Module> loaded;
    std::map<std::string, Setting, std::less<>> settings;
    // Given before any module had the name.
    std::map<std::string, std::string, std::less<>> unclaimed_settings;
};

bool is_built_in_extension(std::string_view name);
bool is_extension_loaded(std::string_view name);

} // namespace calf

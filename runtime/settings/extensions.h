#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace calf {

// The built-in ones whose main functions are here. Of others, such as mbstring and date, there is too little:
// a library that saw them loaded would call what is missing.
inline constexpr std::string_view kBuiltInExtensions[] = {
    "Core", "ctype", "hash", "json", "pcre", "Reflection", "SPL", "standard", "tokenizer"};

// What the extensions that were loaded from files have added to an engine.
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

    std::vector<Module> loaded;
    std::map<std::string, Setting, std::less<>> settings;
    // Given before any module had the name.
    std::map<std::string, std::string, std::less<>> unclaimed_settings;
};

bool is_built_in_extension(std::string_view name);
bool is_extension_loaded(std::string_view name);

} // namespace calf

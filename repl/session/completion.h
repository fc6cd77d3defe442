#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace calf {

class NameScope;

struct Completions {
    size_t start = 0;               // Of the word that the choices would replace.
    std::vector<std::string> words; // Sorted. A function's ends in "(".
};

// For the word at the end of the code, from the current engine. May autoload the class before a `::`.
Completions complete_code(std::string_view code, const NameScope& scope);
// For a path that starts at `start`. A folder's ends in "/".
Completions complete_path(std::string_view text, size_t start);

// With the home folder in place of a leading "~/".
std::string expand_home(std::string_view path);

} // namespace calf

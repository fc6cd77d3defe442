#pragma once

#include <string>
#include <string_view>

namespace calf {

// Resolves each "." and ".." from the text alone.
std::string collapse_dots(std::string_view path);
// Only those that follow a missing folder, which the system refuses and PHP overlooks when it opens a file.
std::string collapse_dots_after_missing(std::string_view path);

} // namespace calf

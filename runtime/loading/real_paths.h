#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace calf {

// As realpath(3). What an absolute path led to is remembered for up to a second, where PHP allows two
// minutes.
std::optional<std::string> resolve_real_path(std::string_view path);
// For whatever can remove or rename a file.
void forget_real_paths();

} // namespace calf

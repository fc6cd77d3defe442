#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace calf {

inline constexpr std::string_view kZoneFolder = "/usr/share/zoneinfo/";

// The text of one of tzdata's own files, or nothing if it is missing.
std::string read_tzdata_file(std::string_view file_name);
// UTC, and the zones and links of the system's tzdata. Only these names ever become part of a path.
std::vector<std::string> installed_zone_names();
// In any case. Null for an unknown name.
const std::string* find_zone_name(std::span<const std::string> names, std::string_view name);

} // namespace calf

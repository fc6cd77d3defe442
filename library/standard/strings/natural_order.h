#pragma once

#include <string_view>

namespace calf {

// As strnatcmp(), or strnatcasecmp() with `fold_case`: -1, 0 or 1.
int compare_naturally(std::string_view left, std::string_view right, bool fold_case);

} // namespace calf

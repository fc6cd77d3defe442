#pragma once

#include <string>
#include <string_view>

namespace calf {

// Changes one piece of PHP source, such as an operand or a statement, in a way that often still parses.
std::string mutate_source(std::string_view source, unsigned seed);

} // namespace calf

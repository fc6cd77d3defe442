#pragma once

#include <string>
#include <string_view>

// Changes to the process's environment. setenv() would keep every value that a variable has ever had.
namespace calf::process {

bool set_environment_variable(const std::string& name, std::string_view value);
bool unset_environment_variable(const std::string& name);

} // namespace calf::process

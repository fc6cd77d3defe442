#pragma once

#include <string>

#include "engine/profile/profile.h"

namespace calf {

// Tables of the hottest functions and lines, for a terminal. `rows` is as for Profile::hottest_routines().
std::string describe_profile(const Profile& profile, size_t rows);
// A line for each stack, as in "main.php;parse;preg_match 12", where the number is of samples.
std::string fold_stacks(const Profile& profile);

// "1520 ms in 1525 samples".
std::string summary_of(const Profile& profile);
// "Parser.php:12", or what it is if it is no user code.
std::string origin_of(const Profile::Routine& routine);
// A place without its folder, as in "Parser.php:12".
std::string file_name_and_line(const std::string& path, uint32_t line);

} // namespace calf

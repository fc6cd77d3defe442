#pragma once

#include <string_view>

// What the command itself prints, and the statuses that it exits with.
namespace calf {

inline constexpr int kUsageError = 1;
inline constexpr int kLeaksFound = 70;
inline constexpr int kCopiedTooMuch = 71;
inline constexpr int kFatalError = 255;

// To standard output. Returns the exit status: 0, unless the text could not be written.
int print_result(std::string_view text);
// To standard error.
void print_report(std::string_view text);
// One line on standard error, after the command's name.
void complain(std::string_view message);
// Says why standard output failed, unless its reader just left. Returns the exit status.
int report_lost_output(int error);

} // namespace calf

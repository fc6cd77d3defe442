#pragma once

#include <cstdint>
#include <string_view>

namespace calf {

class Library;

namespace files {

inline constexpr std::string_view kArea = "files and process";

// PHP's LOCK_* constants.
enum Lock : int64_t { kLockShared = 1, kLockExclusive = 2, kUnlock = 3, kLockWithoutBlocking = 4 };

void add_stream_builtins(Library& library);
void add_whole_file_builtins(Library& library);
void add_file_system_builtins(Library& library);
void add_directory_builtins(Library& library);

} // namespace files
} // namespace calf

#pragma once

#include <cstdint>
#include <string_view>

namespace calf {

class Library;

namespace files {

inline constexpr std::string_view kArea = "files and process";

// PHP's LOCK_* constants.
enum Lock : int { kLockShared = 1, kLockExclusive = 2, kUnlock = 3, kLockWithoutBlocking = 4 };

void add_stream_builtins(Library& library);
void add_stream_option_builtins(Library& library);
void add_selecting_builtins(Library& library);
void add_socket_builtins(Library& library);
void add_context_builtins(Library& library);
void add_whole_file_builtins(Library& library);
void add_status_builtins(Library& library);
void add_metadata_builtins(Library& library);
void add_file_system_builtins(Library& library);
void add_directory_builtins(Library& library);
void add_wildcard_builtins(Library& library);
void add_wrapper_builtins(Library& library);
void add_filter_builtins(Library& library);
void add_user_filter_builtins(Library& library);

// Lets `include` open what wrappers stand behind.
void serve_includes();

} // namespace files
} // namespace calf

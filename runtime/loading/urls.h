#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runtime/values/string.h"

// What `include` knows of URLs. The wrappers behind them belong to the library.
namespace calf {

bool is_scheme_character(char byte);
// What comes before "://", or "data" of "data:". Empty if the path is no URL.
std::string_view scheme_of(std::string_view path);

struct UrlInclusion {
    std::string_view keyword; // For warnings.
    std::string_view url;
    bool is_resolved = false; // Against the include path.
    bool is_once = false;
};

struct UrlSource {
    StringRef text;   // Null if the file is to be included once, and has been.
    std::string path; // The file's name from then on.
};

// exists() and read() may run PHP code.
struct UrlReader {
    // False if a script has taken over file://, so that every path must be read as a URL.
    bool (*has_plain_files)();
    // PHP reads even a plain file through a stream, which shows in the numbers of later resources.
    void (*note_plain_file)();
    bool (*exists)(const std::string& url);
    // What a relative path means to the wrapper of the running script, as inside an archive.
    std::optional<std::string> (*find_near_script)(std::string_view path);
    // Nothing on failure, after a warning.
    std::optional<UrlSource> (*read)(const UrlInclusion& inclusion);
};

// It must outlive the engine.
void set_url_reader(const UrlReader& reader);
// Null if there is none.
const UrlReader* url_reader();

} // namespace calf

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

struct UrlSource {
    StringRef text;
    std::string path; // The file's name from then on.
};

// The last two may run PHP code.
struct UrlReader {
    // False if a script has taken over file://, so that every path must be read as a URL.
    bool (*has_plain_files)();
    bool (*exists)(const std::string& url);
    // Nothing on failure, after a warning that names `keyword`.
    std::optional<UrlSource> (*read)(std::string_view keyword, std::string_view url, bool is_resolved);
};

// It must outlive the engine.
void set_url_reader(const UrlReader& reader);
// Null if there is none.
const UrlReader* url_reader();

} // namespace calf

#pragma once

#include <optional>

#include "library/phar/archive.h"
#include "library/standard/files/wrapper.h"

// The archives that an engine has open, and the phar:// URLs that lead into them.
namespace calf::phar {

inline constexpr std::string_view kScheme = "phar://";

// Each is read once, and stays. Throws Malformed.
const Archive& open_archive(const std::string& path);
// Throws Malformed if another archive has the alias.
void add_alias(const Archive& archive, const std::string& alias);

struct Place {
    std::string url() const;

    const Archive* archive = nullptr;
    std::string name; // Of an entry, which may not exist.
};

// Nothing if the URL leads to no archive. Throws Malformed.
std::optional<Place> find_place(std::string_view url);

// From now on, a relative path in a script of an archive means a file there, if there is one.
void intercept_relative_paths();

Ref<files::Wrapper> make_wrapper();

} // namespace calf::phar

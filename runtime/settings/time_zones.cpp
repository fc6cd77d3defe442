#include "runtime/settings/time_zones.h"

#include <algorithm>
#include <cstdio>
#include <memory>

#include "runtime/values/ascii.h"

namespace calf {

std::string read_tzdata_file(std::string_view file_name) {
    const std::string path = std::string(kZoneFolder).append(file_name);
    const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "re"), std::fclose);
    std::string text;
    if (!file) return text;
    char block[BUFSIZ];
    while (const size_t size = std::fread(block, 1, sizeof block, file.get())) {
        text.append(block, size);
    }
    return text;
}

// The lines that matter are "Z NAME ..." for a zone and "L TARGET NAME" for a link.
std::vector<std::string> installed_zone_names() {
    const std::string text = read_tzdata_file("tzdata.zi");
    std::vector<std::string> names = {"UTC"};
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        if (line.starts_with("Z ")) names.emplace_back(line.substr(2, line.find(' ', 2) - 2));
        if (line.starts_with("L ") && !line.ends_with(" UTC"))
            names.emplace_back(line.substr(line.rfind(' ') + 1));
    }
    return names;
}

const std::string* find_zone_name(std::span<const std::string> names, std::string_view name) {
    for (const std::string& known : names) {
        if (equals_ignoring_case(known, name)) return &known;
    }
    return nullptr;
}

} // namespace calf

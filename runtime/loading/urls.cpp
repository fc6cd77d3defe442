#include "runtime/loading/urls.h"

#include <algorithm>

#include "runtime/model/runtime.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

struct InstalledUrlReader {
    const UrlReader* reader = nullptr;
};

} // namespace

bool is_scheme_character(char byte) {
    return is_alpha(byte) || is_digit(byte) || byte == '+' || byte == '-' || byte == '.';
}

std::string_view scheme_of(std::string_view path) {
    const size_t length = std::find_if_not(path.begin(), path.end(), is_scheme_character) - path.begin();
    const bool is_url = (length > 1 && path.substr(length).starts_with("://")) || path.starts_with("data:");
    return is_url ? path.substr(0, length) : "";
}

void set_url_reader(const UrlReader& reader) {
    runtime().state<InstalledUrlReader>().reader = &reader;
}

const UrlReader* url_reader() {
    return runtime().state<InstalledUrlReader>().reader;
}

} // namespace calf

#include "library/text/code_page.h"

#include <algorithm>
#include <map>

#include "library/text/converter.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

struct LoadedCodePages {
    std::map<std::string_view, CodePage> by_name;
    // Conversions ask once for each character.
    const char* last_name = nullptr;
    const CodePage* last = nullptr;
};

} // namespace

const CodePage& CodePage::named(std::string_view name) {
    auto& pages = runtime().state<LoadedCodePages>();
    if (pages.last_name == name.data()) return *pages.last;
    auto found = pages.by_name.find(name);
    if (found == pages.by_name.end()) found = pages.by_name.emplace(name, CodePage(name)).first;
    pages.last_name = name.data();
    pages.last = &found->second;
    return found->second;
}

CodePage::CodePage(std::string_view name) {
    Converter converter = Converter::require(name, Converter::kCodepoints);
    for (size_t code = 0; code < kByteCount; ++code) {
        by_codepoint_[code] = static_cast<char>(code);
        codepoints_[code] = converter.decode({&by_codepoint_[code], 1}).codepoint;
    }
    if (name == "MACINTOSH") {
        // The C library departs from Apple's table for the increment sign and the logo.
        codepoints_[0xC6] = 0x2206;
        codepoints_[0xF0] = 0xF8FF;
    }
    std::sort(by_codepoint_.begin(), by_codepoint_.end(),
              [this](char left, char right) { return decode(left) < decode(right); });
}

std::optional<char> CodePage::encode(char32_t codepoint) const {
    const auto* found = std::partition_point(by_codepoint_.begin(), by_codepoint_.end(),
                                             [&](char byte) { return decode(byte) < codepoint; });
    if (found == by_codepoint_.end() || decode(*found) != codepoint || codepoint == kInvalidCodepoint)
        return std::nullopt;
    return *found;
}

} // namespace calf

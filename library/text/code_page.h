#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "runtime/values/utf8.h"

namespace calf {

// A character set with one byte for each character, read from iconv(3) when it is first needed.
class CodePage {
public:
    // `name` is iconv's, and must outlive the engine.
    static const CodePage& named(std::string_view name);

    // kInvalidCodepoint if the byte has no character.
    char32_t decode(char byte) const { return codepoints_[static_cast<unsigned char>(byte)]; }
    std::optional<char> encode(char32_t codepoint) const;

private:
    static constexpr size_t kByteCount = 256;

    explicit CodePage(std::string_view name);

    std::array<char32_t, kByteCount> codepoints_;
    std::array<char, kByteCount> by_codepoint_;
};

} // namespace calf

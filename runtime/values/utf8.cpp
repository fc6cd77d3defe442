#include "runtime/values/utf8.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstring>

#include "runtime/values/ascii.h"

namespace calf {
namespace {

DecodedCharacter decode_strictly(std::string_view text) {
    utf8proc_int32_t codepoint = 0;
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    const utf8proc_ssize_t size =
        utf8proc_iterate(bytes, static_cast<utf8proc_ssize_t>(text.size()), &codepoint);
    if (size < 0) return {kInvalidCodepoint, 1};
    return {static_cast<char32_t>(codepoint), static_cast<uint32_t>(size)};
}

// Whether `start`, of two or three bytes, is how some character begins.
bool can_be_completed(std::string_view start) {
    char completed[] = "\x80\x80\x80\x80";
    start.copy(completed, start.size());
    return decode_strictly(completed).is_valid();
}

} // namespace

DecodedCharacter decode_utf8(std::string_view text) {
    DecodedCharacter character = decode_strictly(text);
    if (character.is_valid()) return character;
    const size_t limit = std::min<size_t>(utf8_size_from_lead(text[0]) - 1, text.size());
    while (character.size < limit && can_be_completed(text.substr(0, character.size + 1))) {
        ++character.size;
    }
    return character;
}

DecodedCharacter decode_utf8_greedily(std::string_view text) {
    DecodedCharacter character = decode_strictly(text);
    if (character.is_valid()) return character;
    const auto could_start = [](char byte) { return is_ascii(byte) || utf8_size_from_lead(byte) > 1; };
    const size_t limit = std::min<size_t>(utf8_size_from_lead(text[0]), text.size());
    while (character.size < limit && !could_start(text[character.size])) {
        ++character.size;
    }
    return character;
}

void append_utf8(StringBuilder& out, char32_t codepoint) {
    if (codepoint < 0x80) {
        out << static_cast<char>(codepoint);
        return;
    }
    utf8proc_uint8_t bytes[4];
    const auto size =
        static_cast<size_t>(utf8proc_encode_char(static_cast<utf8proc_int32_t>(codepoint), bytes));
    out << std::string_view(reinterpret_cast<const char*>(bytes), size);
}

size_t ascii_prefix_size(std::string_view text) {
    constexpr uint64_t kHighBits = 0x8080808080808080;
    size_t at = 0;
    for (uint64_t word = 0; at + sizeof word <= text.size(); at += sizeof word) {
        std::memcpy(&word, text.data() + at, sizeof word);
        if (word & kHighBits) break;
    }
    while (at < text.size() && is_ascii(text[at])) {
        ++at;
    }
    return at;
}

} // namespace calf

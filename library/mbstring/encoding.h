#pragma once

#include <bit>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/values/utf8.h"

namespace calf {

// An encoding that the mb_* functions know.
struct Encoding {
    std::string_view name;
    std::string_view aliases; // Separated by spaces.
    uint8_t unit_size;        // 1, 2 for UTF-16 or 4 for UTF-32.
    char32_t last_codepoint = kMaxCodepoint;
    std::endian order = std::endian::big;

    static std::span<const Encoding> all();
    static const Encoding& utf8() { return all()[0]; }
    static const Encoding& ascii() { return all()[1]; }
    static const Encoding& latin1() { return all()[2]; }
    // Null for an unknown name.
    static const Encoding* find(std::string_view name);
    // The one that the running function's argument `number` names, or the internal encoding for null.
    static const Encoding& from_argument(const String* name, uint32_t number);

    bool is_utf8() const { return unit_size == 1 && last_codepoint == kMaxCodepoint; }
    bool can_encode(char32_t codepoint) const { return codepoint <= last_codepoint; }
    // Whether every byte of `text` is an ASCII character.
    bool is_plain(std::string_view text) const {
        return unit_size == 1 && ascii_prefix_size(text) == text.size();
    }

    // The first character of `text`, which must not be empty.
    DecodedCharacter decode(std::string_view text) const;
    // Writes the substitute for a character that is invalid, or that this encoding lacks.
    void append(StringBuilder& out, char32_t codepoint) const;
    // How many bytes at the start of `text` are valid.
    size_t valid_prefix_size(std::string_view text) const;

    // These two decode, so each piece that is not valid is one character. The part has substitutes for those.
    size_t count_decoded(std::string_view text) const;
    StringRef decoded_part(std::string_view text, size_t first, size_t end) const;

    // These two go by first bytes alone, so they take bad input as it comes.
    size_t count_characters(std::string_view text) const;
    // The first `count` characters, or as many as there are.
    std::string_view first_characters(std::string_view text, size_t count) const;

    template <typename Visit>
    void for_each_character(std::string_view text, Visit visit) const {
        while (!text.empty()) {
            const DecodedCharacter character = decode(text);
            visit(character.codepoint);
            text.remove_prefix(character.size);
        }
    }
};

StringRef convert_encoding(const String& text, const Encoding& from, const Encoding& to);

struct MultibyteSettings {
    // What takes the place of a character that cannot be written.
    enum class Substitution : uint8_t { Character, None, Long, Entity };

    const Encoding* internal_encoding = &Encoding::utf8();
    std::vector<const Encoding*> detection_order = {&Encoding::ascii(), &Encoding::utf8()};
    Substitution substitution = Substitution::Character;
    char32_t substitute = '?';
};

MultibyteSettings& multibyte_settings();

} // namespace calf

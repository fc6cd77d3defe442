#pragma once

#include <bit>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/values/ascii.h"
#include "runtime/values/string_builder.h"
#include "runtime/values/utf8.h"

namespace calf {

// An encoding that the mb_* functions know.
struct Encoding {
    enum class Form : uint8_t {
        Utf8,
        Units,     // A code point as a number of `unit_size` bytes, or as two surrogates.
        CodePage,  // A byte for each character.
        Multibyte, // The East Asian sets.
        // These cannot be read from the middle of a text: see PlainText.
        Marked, // A byte-order mark may come first.
        Shifting,
        HtmlEntities,
        Base64,
        QuotedPrintable,
        Uuencode,
    };

    std::string_view name;
    std::string_view aliases; // Separated by spaces.
    Form form;
    uint8_t unit_size = 1;
    char32_t last_codepoint = kMaxCodepoint;
    std::endian order = std::endian::big;
    const char* other_system_name = nullptr;
    const char* other_mime_name = nullptr;

    static std::span<const Encoding> all();
    static const Encoding& utf8();
    static const Encoding& ascii();
    static const Encoding& bytes();
    // It can hold every code point, and kInvalidCodepoint.
    static const Encoding& ucs4();
    // Null for an unknown name.
    static const Encoding* find(std::string_view name);
    // The one that the running function's argument `number` names, or the internal encoding for null.
    static const Encoding& from_argument(const String* name, uint32_t number);

    std::string_view system_name() const { return other_system_name ? other_system_name : name; }
    // Empty if it has none.
    std::string_view mime_name() const { return other_mime_name ? other_mime_name : name; }

    bool is_utf8() const { return form == Form::Utf8; }
    bool is_stateless() const { return form < Form::Marked; }
    bool is_for_transfer() const { return form >= Form::HtmlEntities; }
    bool extends_ascii() const { return unit_size == 1 && is_stateless(); }
    // Whether every byte of `text` is an ASCII character.
    bool is_plain(std::string_view text) const {
        return extends_ascii() && ascii_prefix_size(text) == text.size();
    }

    // All that follow are for stateless encodings.

    // The first character of `text`, which must not be empty.
    DecodedCharacter decode(std::string_view text) const {
        if (unit_size == 1 && is_ascii(text[0])) return {static_cast<char32_t>(text[0]), 1};
        return is_utf8() ? decode_utf8(text) : decode_other(text);
    }
    // False, with nothing written, for a character that is invalid or that this encoding lacks.
    bool try_append(StringBuilder& out, char32_t codepoint) const;
    // Writes the substitute for such a character.
    void append(StringBuilder& out, char32_t codepoint) const {
        if (unit_size == 1 && codepoint < 0x80) {
            out << static_cast<char>(codepoint);
        } else if (!try_append(out, codepoint)) {
            append_substitute(out, codepoint);
        }
    }
    // Writes any number as it is.
    void append_unit(StringBuilder& out, char32_t unit) const;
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
        for_each_part(
            text, false, [](std::string_view /*run*/) {}, visit);
    }

    // The same, but if `has_runs`, which needs extends_ascii(), each run of ASCII goes whole to `visit_run`.
    template <typename VisitRun, typename Visit>
    void for_each_part(std::string_view text, bool has_runs, VisitRun visit_run, Visit visit) const {
        while (!text.empty()) {
            if (has_runs && is_ascii(text[0])) {
                const size_t size = ascii_prefix_size(text);
                visit_run(text.substr(0, size));
                text.remove_prefix(size);
            } else {
                const DecodedCharacter character = decode(text);
                visit(character.codepoint);
                text.remove_prefix(character.size);
            }
        }
    }

private:
    DecodedCharacter decode_other(std::string_view text) const;
    void append_substitute(StringBuilder& out, char32_t codepoint) const;
};

using Encodings = std::vector<const Encoding*>;

struct MultibyteSettings {
    // What takes the place of a character that cannot be written.
    enum class Substitution : uint8_t { Character, None, Long, Entity };

    static constexpr std::string_view kSubstitutionNames[] = {"", "none", "long", "entity"};

    MultibyteSettings();

    // False if no Substitution has that name.
    bool choose_substitution(std::string_view name);
    std::u32string substitute_for(char32_t codepoint) const;

    const Encoding* internal_encoding;
    Encodings detection_order = {&Encoding::ascii(), &Encoding::utf8()};
    Substitution substitution = Substitution::Character;
    char32_t substitute = '?';
    // A deprecated encoding warns only when the last call named another.
    std::string last_name = "UTF-8";
    const Encoding* last_named = &Encoding::utf8();
};

MultibyteSettings& multibyte_settings();

} // namespace calf

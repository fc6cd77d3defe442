#include "library/mbstring/encoding.h"

#include <algorithm>
#include <string>

#include "library/mbstring/surrogates.h"
#include "library/standard/strings/text.h"
#include "runtime/errors/errors.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

constexpr Encoding kEncodings[] = {
    {"UTF-8", "utf8", 1},
    {"ASCII",
     "US-ASCII us ANSI_X3.4-1968 ANSI_X3.4-1986 iso-ir-6 ISO_646.irv:1991 ISO646-US IBM367 IBM-367 cp367 "
     "csASCII",
     1, 0x7F},
    {"ISO-8859-1", "ISO8859-1 latin1", 1, 0xFF},
    {"8bit", "binary", 1, 0xFF},
    {"UTF-16BE", "", 2},
    {"UTF-16LE", "", 2, kMaxCodepoint, std::endian::little},
    {"UTF-32BE", "", 4},
    {"UTF-32LE", "", 4, kMaxCodepoint, std::endian::little},
};

unsigned shift_of(const Encoding& encoding, unsigned index) {
    return 8 * (encoding.order == std::endian::little ? index : encoding.unit_size - 1 - index);
}

char32_t read_unit(const Encoding& encoding, std::string_view text) {
    if (text.size() < encoding.unit_size) return kInvalidCodepoint;
    char32_t unit = 0;
    for (unsigned index = 0; index < encoding.unit_size; ++index) {
        unit |= char32_t{byte_of(text[index])} << shift_of(encoding, index);
    }
    return unit;
}

void append_unit(const Encoding& encoding, StringBuilder& out, char32_t unit) {
    for (unsigned index = 0; index < encoding.unit_size; ++index) {
        out << static_cast<char>(unit >> shift_of(encoding, index));
    }
}

void append_substitute(const Encoding& encoding, StringBuilder& out, char32_t codepoint) {
    using enum MultibyteSettings::Substitution;
    const MultibyteSettings& settings = multibyte_settings();
    if (settings.substitution == None) return;
    if (settings.substitution == Character) {
        return encoding.append(out, encoding.can_encode(settings.substitute) ? settings.substitute : '?');
    }
    if (codepoint == kInvalidCodepoint) return encoding.append(out, '?');
    const uint32_t number = codepoint;
    for (char byte :
         settings.substitution == Long ? fmt::format("U+{:X}", number) : fmt::format("&#x{:X};", number)) {
        encoding.append(out, byte);
    }
}

struct Walked {
    size_t bytes = 0;
    size_t characters = 0;
};

// Over at most `limit` characters.
Walked walk(const Encoding& encoding, std::string_view text, size_t limit) {
    Walked walked;
    if (encoding.unit_size == 1) {
        const std::string_view start = text.substr(0, limit);
        walked.bytes = walked.characters = encoding.is_utf8() ? ascii_prefix_size(start) : start.size();
    }
    for (; walked.bytes < text.size() && walked.characters < limit; ++walked.characters) {
        walked.bytes += encoding.unit_size == 1 ? utf8_size_from_lead(text[walked.bytes])
                                                : encoding.decode(text.substr(walked.bytes)).size;
    }
    return walked;
}

} // namespace

std::span<const Encoding> Encoding::all() {
    return kEncodings;
}

const Encoding* Encoding::find(std::string_view name) {
    for (const Encoding& encoding : kEncodings) {
        if (encoding.name == name) return &encoding;
    }
    for (const Encoding& encoding : kEncodings) {
        if (equals_ignoring_case(encoding.name, name) || lists_name(encoding.aliases, name)) return &encoding;
    }
    return nullptr;
}

const Encoding& Encoding::from_argument(const String* name, uint32_t number) {
    if (!name) return *multibyte_settings().internal_encoding;
    const Encoding* encoding = find(*name);
    if (!encoding)
        throw_argument_value_error(number, "must be a valid encoding, \"{}\" given", until_nul(*name));
    return *encoding;
}

DecodedCharacter Encoding::decode(std::string_view text) const {
    if (unit_size == 1 && is_ascii(text[0])) return {byte_of(text[0]), 1};
    if (is_utf8()) return decode_utf8(text);
    const char32_t unit = read_unit(*this, text);
    if (unit_size == 2 && is_high_surrogate(unit)) {
        const char32_t low = read_unit(*this, text.substr(2));
        if (is_low_surrogate(low)) return {join_surrogates(unit, low), 4};
    }
    const auto size = static_cast<uint32_t>(std::min<size_t>(unit_size, text.size()));
    return {can_encode(unit) && is_scalar_value(unit) ? unit : kInvalidCodepoint, size};
}

void Encoding::append(StringBuilder& out, char32_t codepoint) const {
    if (!can_encode(codepoint)) {
        append_substitute(*this, out, codepoint);
    } else if (is_utf8() && codepoint >= 0x80) {
        append_utf8(out, codepoint);
    } else if (unit_size == 2 && codepoint >= kSecondPlane) {
        append_unit(*this, out, high_surrogate_of(codepoint));
        append_unit(*this, out, low_surrogate_of(codepoint));
    } else {
        append_unit(*this, out, codepoint);
    }
}

size_t Encoding::valid_prefix_size(std::string_view text) const {
    size_t at = 0;
    while (at < text.size()) {
        if (unit_size == 1 && is_ascii(text[at])) {
            at += ascii_prefix_size(text.substr(at));
            continue;
        }
        const DecodedCharacter character = decode(text.substr(at));
        if (!character.is_valid()) break;
        at += character.size;
    }
    return at;
}

size_t Encoding::count_decoded(std::string_view text) const {
    size_t count = 0;
    for_each_character(text, [&count](char32_t /*codepoint*/) { ++count; });
    return count;
}

StringRef Encoding::decoded_part(std::string_view text, size_t first, size_t end) const {
    StringBuilder out;
    for (size_t index = 0; index < end && !text.empty(); ++index) {
        const DecodedCharacter character = decode(text);
        if (index >= first) append(out, character.codepoint);
        text.remove_prefix(character.size);
    }
    return out.take();
}

size_t Encoding::count_characters(std::string_view text) const {
    return walk(*this, text, SIZE_MAX).characters;
}

std::string_view Encoding::first_characters(std::string_view text, size_t count) const {
    return text.substr(0, walk(*this, text, count).bytes);
}

StringRef convert_encoding(const String& text, const Encoding& from, const Encoding& to) {
    if (&from == &to ? from.valid_prefix_size(text) == text.size() : to.unit_size == 1 && from.is_plain(text))
        return text;
    StringBuilder out(text.size());
    from.for_each_character(text, [&](char32_t codepoint) { to.append(out, codepoint); });
    return out.take();
}

MultibyteSettings& multibyte_settings() {
    return runtime().state<MultibyteSettings>();
}

} // namespace calf

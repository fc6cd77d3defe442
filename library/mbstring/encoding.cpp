#include "library/mbstring/encoding.h"

#include <algorithm>
#include <map>

#include "library/standard/strings/text.h"
#include "library/text/code_page.h"
#include "library/text/converter.h"
#include "library/text/default_charset.h"
#include "library/text/surrogates.h"
#include "runtime/errors/errors.h"

// Reading and writing one character at a time.
namespace calf {
namespace {

struct CharacterConverters {
    explicit CharacterConverters(std::string_view name)
        : reader(Converter::require(name, Converter::kCodepoints)),
          writer(Converter::require(Converter::kCodepoints, name)) {}

    Converter reader;
    Converter writer;
};

struct OpenConverters : std::map<const Encoding*, CharacterConverters> {};

CharacterConverters& converters_of(const Encoding& encoding) {
    return runtime().state<OpenConverters>().try_emplace(&encoding, encoding.system_name()).first->second;
}

char32_t decode_in_code_page(const Encoding& encoding, char byte) {
    const char32_t codepoint = CodePage::named(encoding.system_name()).decode(byte);
    // As in browsers, the gaps of this page are the control characters of Latin-1.
    return codepoint == kInvalidCodepoint && encoding.name == "Windows-1252" ? byte_of(byte) : codepoint;
}

bool append_in_code_page(const Encoding& encoding, StringBuilder& out, char32_t codepoint) {
    const char byte =
        CodePage::named(encoding.system_name()).encode(codepoint).value_or(static_cast<char>(codepoint));
    if (decode_in_code_page(encoding, byte) != codepoint) return false;
    out << byte;
    return true;
}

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

DecodedCharacter decode_units(const Encoding& encoding, std::string_view text) {
    const char32_t unit = read_unit(encoding, text);
    const auto size = static_cast<uint32_t>(std::min<size_t>(encoding.unit_size, text.size()));
    // Only the UTF encodings know of surrogates.
    if (encoding.last_codepoint != kMaxCodepoint)
        return {unit <= encoding.last_codepoint ? unit : kInvalidCodepoint, size};
    if (encoding.unit_size == 2 && is_high_surrogate(unit)) {
        const char32_t low = read_unit(encoding, text.substr(2));
        if (is_low_surrogate(low)) return {join_surrogates(unit, low), 4};
    }
    return {is_scalar_value(unit) ? unit : kInvalidCodepoint, size};
}

struct Walked {
    size_t bytes = 0;
    size_t characters = 0;
};

// Over at most `limit` characters.
Walked walk(const Encoding& encoding, std::string_view text, size_t limit) {
    Walked walked;
    if (encoding.unit_size == 1) {
        const bool has_longer = encoding.is_utf8() || encoding.form == Encoding::Form::Multibyte;
        const std::string_view start = text.substr(0, limit);
        walked.bytes = walked.characters = has_longer ? ascii_prefix_size(start) : start.size();
    }
    for (; walked.bytes < text.size() && walked.characters < limit; ++walked.characters) {
        walked.bytes += encoding.is_utf8() ? utf8_size_from_lead(text[walked.bytes])
                                           : encoding.decode(text.substr(walked.bytes)).size;
    }
    return walked;
}

} // namespace

DecodedCharacter Encoding::decode_other(std::string_view text) const {
    switch (form) {
    case Form::CodePage:
        return {decode_in_code_page(*this, text[0]), 1};
    case Form::Multibyte:
        return converters_of(*this).reader.decode(text);
    default:
        return decode_units(*this, text);
    }
}

bool Encoding::try_append(StringBuilder& out, char32_t codepoint) const {
    if (codepoint > last_codepoint) return false;
    if (unit_size == 1 && codepoint < 0x80) {
        out << static_cast<char>(codepoint);
    } else if (is_utf8()) {
        append_utf8(out, codepoint);
    } else if (form == Form::CodePage) {
        return append_in_code_page(*this, out, codepoint);
    } else if (form == Form::Multibyte) {
        return converters_of(*this).writer.encode(codepoint, out);
    } else if (unit_size == 2 && codepoint >= kSecondPlane) {
        append_unit(out, high_surrogate_of(codepoint));
        append_unit(out, low_surrogate_of(codepoint));
    } else {
        append_unit(out, codepoint);
    }
    return true;
}

void Encoding::append_substitute(StringBuilder& out, char32_t codepoint) const {
    for (char32_t substitute : multibyte_settings().substitute_for(codepoint)) {
        if (!try_append(out, substitute)) try_append(out, '?');
    }
}

void Encoding::append_unit(StringBuilder& out, char32_t unit) const {
    for (unsigned index = 0; index < unit_size; ++index) {
        out << static_cast<char>(unit >> shift_of(*this, index));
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
    size_t count = unit_size == 1 ? ascii_prefix_size(text) : 0;
    for (text.remove_prefix(count); !text.empty(); ++count) {
        const size_t valid_size = is_utf8() ? valid_utf8_size(text) : 0;
        text.remove_prefix(valid_size != 0 ? valid_size : decode(text).size);
    }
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

MultibyteSettings::MultibyteSettings() : internal_encoding(Encoding::find(configured_charset())) {
    if (!internal_encoding) internal_encoding = &Encoding::utf8();
}

bool MultibyteSettings::choose_substitution(std::string_view name) {
    const auto* end = std::end(kSubstitutionNames);
    const auto* found = std::find(kSubstitutionNames + 1, end, lowercase(name));
    if (found != end) substitution = static_cast<Substitution>(found - kSubstitutionNames);
    return found != end;
}

std::u32string MultibyteSettings::substitute_for(char32_t codepoint) const {
    if (substitution == Substitution::None) return {};
    if (substitution == Substitution::Character) return {substitute};
    if (codepoint == kInvalidCodepoint) return U"?";
    const uint32_t number = codepoint;
    const std::string text =
        substitution == Substitution::Long ? fmt::format("U+{:X}", number) : fmt::format("&#x{:X};", number);
    return {text.begin(), text.end()};
}

MultibyteSettings& multibyte_settings() {
    return runtime().state<MultibyteSettings>();
}

} // namespace calf

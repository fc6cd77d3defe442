#include "library/standard/strings/html_charsets.h"

#include <string>

#include "library/standard/strings/text.h"
#include "library/text/code_page.h"
#include "library/text/default_charset.h"
#include "runtime/errors/errors.h"

namespace calf {
namespace {

using enum HtmlCharset::Kind;

constexpr HtmlCharset kCharsets[] = {
    {"UTF-8", kUtf8},
    {"ISO-8859-1 ISO8859-1", kLatin1},
    {"ISO-8859-15 ISO8859-15", kSingleByte},
    {"ISO-8859-5 ISO8859-5", kSingleByte},
    {"CP1252 Windows-1252 1252", kSingleByte},
    {"CP1251 Windows-1251 win-1251", kSingleByte},
    {"CP866 866 ibm866", kSingleByte},
    {"KOI8-R koi8-ru koi8r", kSingleByte},
    {"MACINTOSH MacRoman", kSingleByte},
    {"BIG5 950", kBig5},
    {"BIG5-HKSCS", kBig5Hkscs},
    {"GB2312 936", kGb2312},
    {"Shift_JIS SJIS 932 SJIS-win CP932", kShiftJis},
    {"EUC-JP EUCJP eucJP-win", kEucJp},
};

const CodePage& code_page_of(const HtmlCharset& charset) {
    return CodePage::named(charset.names.substr(0, charset.names.find(' ')));
}

constexpr bool is_within(char byte, unsigned first, unsigned last) {
    return byte_of(byte) >= first && byte_of(byte) <= last;
}

DecodedCharacter valid_if(bool is_valid, uint32_t size, uint32_t invalid_size = 1) {
    return is_valid ? DecodedCharacter{HtmlCharset::kUnmapped, size}
                    : DecodedCharacter{kInvalidCodepoint, invalid_size};
}

DecodedCharacter decode_big5(char lead, char trail, bool is_hkscs) {
    if (!is_within(lead, 0x81, 0xFE)) return valid_if(!is_hkscs, 1);
    return valid_if(is_within(trail, 0x40, 0x7E) || is_within(trail, 0xA1, 0xFE), 2);
}

DecodedCharacter decode_gb2312(std::string_view text) {
    const auto is_never_lead = [](char byte) {
        return is_within(byte, 0x8E, 0x8F) || byte == '\xA0' || byte == '\xFF';
    };
    if (!is_within(text[0], 0xA1, 0xFE)) return valid_if(!is_never_lead(text[0]), 1);
    const char trail = peek_at(text, 1);
    return valid_if(is_within(trail, 0xA1, 0xFE), 2, is_never_lead(trail) ? 2 : 1);
}

DecodedCharacter decode_shift_jis(char lead, char trail) {
    if (!is_within(lead, 0x81, 0x9F) && !is_within(lead, 0xE0, 0xFC))
        return valid_if(is_within(lead, 0xA1, 0xDF), 1);
    return valid_if(is_within(trail, 0x40, 0x7E) || is_within(trail, 0x80, 0xFC), 2,
                    byte_of(trail) > 0xFC ? 2 : 1);
}

DecodedCharacter decode_euc_jp(std::string_view text) {
    const auto is_never_lead = [](char byte) { return byte == '\xA0' || byte == '\xFF'; };
    if (!is_within(text[0], 0xA1, 0xFE) && !is_within(text[0], 0x8E, 0x8F))
        return valid_if(!is_never_lead(text[0]), 1);
    const uint32_t size = text[0] == '\x8F' ? 3 : 2;
    uint32_t invalid_size = 1;
    while (invalid_size < size && is_never_lead(peek_at(text, invalid_size))) {
        ++invalid_size;
    }
    const unsigned last_trail = text[0] == '\x8E' ? 0xDF : 0xFE; // The half-width kana are few.
    return valid_if(
        is_within(peek_at(text, 1), 0xA1, last_trail) && is_within(peek_at(text, size - 1), 0xA1, 0xFE), size,
        invalid_size);
}

} // namespace

const HtmlCharset& HtmlCharset::find(std::string_view name) {
    const std::string wanted = name.empty() ? configured_charset() : std::string(until_nul(name));
    if (wanted == "UTF-8") return kCharsets[0];
    for (const HtmlCharset& charset : kCharsets) {
        if (lists_name(charset.names, wanted)) return charset;
    }
    if (!wanted.empty()) function_warning("Charset \"{}\" is not supported, assuming UTF-8", wanted);
    return kCharsets[0];
}

DecodedCharacter HtmlCharset::decode(std::string_view text) const {
    if (is_ascii(text[0])) return {byte_of(text[0]), 1};
    switch (kind) {
    case kUtf8:
        return decode_utf8_greedily(text);
    case kLatin1:
    case kSingleByte: {
        const char32_t codepoint = code_page_of(*this).decode(text[0]);
        return {codepoint == kInvalidCodepoint ? kUnmapped : codepoint, 1};
    }
    case kGb2312:
        return decode_gb2312(text);
    case kShiftJis:
        return decode_shift_jis(text[0], peek_at(text, 1));
    case kEucJp:
        return decode_euc_jp(text);
    default:
        return decode_big5(text[0], peek_at(text, 1), kind == kBig5Hkscs);
    }
}

bool HtmlCharset::append(StringBuilder& out, char32_t codepoint) const {
    if (kind == kUtf8) {
        append_utf8(out, codepoint);
        return true;
    }
    if (is_east_asian()) {
        // The Japanese ones have a yen sign in place of the backslash.
        const bool is_shared_with_ascii =
            codepoint >= ' ' && codepoint < 0x80 && (codepoint != '\\' || kind < kShiftJis);
        if (is_shared_with_ascii) out << static_cast<char>(codepoint);
        return is_shared_with_ascii;
    }
    const std::optional<char> byte = code_page_of(*this).encode(codepoint);
    if (byte) out << *byte;
    return byte.has_value();
}

} // namespace calf

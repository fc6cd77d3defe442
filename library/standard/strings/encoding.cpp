#include "library/standard/strings/encoding.h"

#include <nettle/base64.h>

#include <climits>

#include "library/standard/strings/blocks.h"
#include "library/standard/strings/escape_table.h"
#include "library/standard/strings/tables.h"
#include "library/standard/strings/text.h"
#include "runtime/values/utf8.h"

// Bytes as text: hex, base64, percent-encoding, and Latin-1 as UTF-8.
namespace calf {
namespace {

OrFalse<StringRef> hex2bin(std::string_view hex) {
    if (hex.size() % 2 != 0) {
        function_warning("Hexadecimal input string must have an even length");
        return {};
    }
    StringRef bytes = String::uninitialized(hex.size() / 2);
    char* out = bytes->mutable_data();
    for (size_t at = 0; at < hex.size(); at += 2) {
        const std::optional<char> byte = hex_pair_at(hex, at);
        if (!byte) {
            function_warning("Input string must be hexadecimal string");
            return {};
        }
        *out++ = *byte;
    }
    return bytes;
}

OrFalse<StringRef> php_base64_decode(std::string_view text, bool is_strict) {
    StringRef bytes = decode_base64(text, is_strict);
    if (!bytes) return {};
    return bytes;
}

StringRef utf8_encode(const String& text) {
    static constexpr ByteSet kHighBytes = ByteSet::where([](char byte) { return !is_ascii(byte); });
    return rewrite_bytes(text, kHighBytes, [&text](StringBuilder& out, size_t at) {
        append_utf8(out, byte_of(text.view()[at]));
        return at + 1;
    });
}

StringRef utf8_decode(std::string_view text) {
    StringBuilder out(text.size());
    while (!text.empty()) {
        const DecodedCharacter character = decode_utf8_greedily(text);
        out << (character.codepoint <= UCHAR_MAX ? static_cast<char>(character.codepoint) : '?');
        text.remove_prefix(character.size);
    }
    return out.take();
}

// For every byte but letters, digits and `unreserved`.
constexpr EscapeTable percent_escapes(std::string_view unreserved) {
    EscapeTable table;
    for (size_t code = 0; code <= UCHAR_MAX; ++code) {
        const auto byte = static_cast<char>(code);
        const char escape[] = {'%', kUpperHexDigits[code >> 4], kUpperHexDigits[code & 15]};
        if (!is_alphanumeric(byte) && unreserved.find(byte) == kNotFound)
            table.set(byte, {escape, sizeof escape});
    }
    return table;
}

template <StringRef (*Convert)(const String&, UrlCoding), UrlCoding Coding>
StringRef with_coding(const String& text) {
    return Convert(text, Coding);
}

constexpr Builtin kEncodingFunctions[] = {
    builtin<to_hex>("bin2hex(string $string): string"),
    builtin<hex2bin>("hex2bin(string $string): string|false"),
    builtin<encode_base64>("base64_encode(string $string): string"),
    builtin<php_base64_decode>("base64_decode(string $string, bool $strict = false): string|false"),
    builtin<with_coding<url_encode, UrlCoding::Form>>("urlencode(string $string): string"),
    builtin<with_coding<url_decode, UrlCoding::Form>>("urldecode(string $string): string"),
    builtin<with_coding<url_encode, UrlCoding::Raw>>("rawurlencode(string $string): string"),
    builtin<with_coding<url_decode, UrlCoding::Raw>>("rawurldecode(string $string): string"),
    builtin<utf8_encode>(
        "utf8_encode(string $string): string "
        "#[Deprecated(since: '8.2', message: 'visit the php.net documentation for various alternatives')]"),
    builtin<utf8_decode>(
        "utf8_decode(string $string): string "
        "#[Deprecated(since: '8.2', message: 'visit the php.net documentation for various alternatives')]"),
};

} // namespace

std::optional<char> hex_pair_at(std::string_view text, size_t at) {
    const int high = hex_digit_value(peek_at(text, at));
    const int low = hex_digit_value(peek_at(text, at + 1));
    if (high < 0 || low < 0) return std::nullopt;
    return static_cast<char>(high * 16 + low);
}

void append_hex_escape(StringBuilder& out, char mark, char byte) {
    out << mark << kUpperHexDigits[byte_of(byte) >> 4] << kUpperHexDigits[byte_of(byte) & 15];
}

StringRef encode_base64(std::string_view bytes) {
    StringRef text = String::uninitialized(BASE64_ENCODE_RAW_LENGTH(bytes.size()));
    base64_encode_raw(text->mutable_data(), bytes.size(), reinterpret_cast<const uint8_t*>(bytes.data()));
    return text;
}

// Nettle gets only the runs of digits, since PHP has rules of its own for what lies between them.
StringRef decode_base64(std::string_view text, bool is_strict) {
    static constexpr ByteSet kDigits =
        ByteSet::where([](char byte) { return is_alphanumeric(byte) || byte == '+' || byte == '/'; });
    static constexpr ByteSet kIgnored(" \t\r\n");
    StringRef bytes = String::uninitialized(BASE64_DECODE_LENGTH(text.size()));
    auto* out = reinterpret_cast<uint8_t*>(bytes->mutable_data());
    base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    size_t size = 0;
    size_t digits = 0;
    size_t padding = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        const size_t run = kDigits.skip_members(text, at) - at;
        if (is_strict && run > 0 && padding > 0) return nullptr;
        size_t written = 0;
        base64_decode_update(&decoder, &written, out + size, run, text.data() + at);
        size += written;
        digits += run;
        at += run;
        if (at == text.size()) break;
        if (text[at] == '=') {
            ++padding;
        } else if (is_strict && !kIgnored.contains(text[at])) {
            return nullptr;
        }
    }
    const bool is_padded_wrongly = padding > 2 || (padding > 0 && (digits + padding) % 4 != 0);
    if (is_strict && (digits % 4 == 1 || is_padded_wrongly)) return nullptr;
    bytes->set_size(size);
    return bytes;
}

StringRef url_encode(const String& text, UrlCoding coding) {
    static constexpr EscapeTable kRawEscapes = percent_escapes("-_.~");
    static constexpr EscapeTable kFormEscapes = percent_escapes("-_. ");
    if (coding == UrlCoding::Raw) return kRawEscapes.apply(text);
    return byte_replacement(' ', '+').apply(kFormEscapes.apply(text));
}

StringRef url_decode(const String& text, UrlCoding coding) {
    static constexpr ByteSet kFormEscapes("%+");
    static constexpr ByteSet kRawEscapes("%");
    const ByteSet& escapes = coding == UrlCoding::Form ? kFormEscapes : kRawEscapes;
    return rewrite_bytes(text, escapes, [&text](StringBuilder& out, size_t at) {
        if (text.view()[at] == '+') {
            out << ' ';
            return at + 1;
        }
        const std::optional<char> byte = hex_pair_at(text, at + 1);
        out << byte.value_or('%');
        return at + (byte ? 3 : 1);
    });
}

void add_encoding_functions(Library& library) {
    library.add(kStringsArea, kEncodingFunctions);
}

} // namespace calf

#include "runtime/builtins/json/strings.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>

namespace calf::json {
namespace {

constexpr int32_t kReplacementCharacter = 0xFFFD;
constexpr int32_t kHighSurrogates = 0xD800;
constexpr int32_t kLowSurrogates = 0xDC00;
constexpr int32_t kSurrogatesEnd = 0xE000;
constexpr int32_t kSupplementaryPlanes = 0x10000;

// The bytes that have a short escape, and the letter of each.
constexpr std::string_view kEscapedBytes = "\"\\/\b\f\n\r\t";
constexpr std::string_view kEscapeLetters = "\"\\/bfnrt";

// The printable ASCII characters, less some.
class PlainBytes {
public:
    constexpr explicit PlainBytes(std::string_view exceptions) {
        for (char byte = ' '; byte != '\x7F'; ++byte) {
            table_[byte] = exceptions.find(byte) == std::string_view::npos;
        }
        table_['\x7F'] = true;
    }
    bool contains(char byte) const { return table_[static_cast<unsigned char>(byte)]; }

private:
    std::array<bool, 256> table_{};
};

constexpr PlainBytes kPlainWhenWriting("\"\\/<>&'");
constexpr PlainBytes kPlainWhenReading("\"\\");

constexpr bool is_ascii(char byte) {
    return static_cast<unsigned char>(byte) < 0x80;
}

// The length, or less than 1 if there is no valid character.
ptrdiff_t decode_utf8(const char* text, ptrdiff_t available, int32_t& code) {
    return utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text), available, &code);
}

void append_utf8(StringBuilder& output, int32_t code) {
    std::array<char, 4> bytes{};
    const size_t length = utf8proc_encode_char(code, reinterpret_cast<utf8proc_uint8_t*>(bytes.data()));
    output << std::string_view(bytes.data(), length);
}

void append_code_unit(StringBuilder& output, int32_t unit) {
    constexpr std::string_view kDigits = "0123456789abcdef";
    const char escape[] = {
        '\\', 'u', kDigits[unit >> 12], kDigits[unit >> 8 & 15], kDigits[unit >> 4 & 15], kDigits[unit & 15]};
    output << std::string_view(escape, sizeof escape);
}

void append_wide_character(StringBuilder& output, int32_t code, int64_t flags) {
    const bool is_line_terminator = code == 0x2028 || code == 0x2029;
    if ((flags & kUnescapedUnicode) && (!is_line_terminator || (flags & kUnescapedLineTerminators))) {
        append_utf8(output, code);
    } else if (code < kSupplementaryPlanes) {
        append_code_unit(output, code);
    } else {
        append_code_unit(output, kHighSurrogates | (code - kSupplementaryPlanes) >> 10);
        append_code_unit(output, kLowSurrogates | (code & 0x3FF));
    }
}

void append_special_byte(StringBuilder& output, char byte, int64_t flags) {
    switch (byte) {
    case '"':
        output << (flags & kHexQuot ? "\\u0022" : "\\\"");
        break;
    case '/':
        if (!(flags & kUnescapedSlashes)) output << '\\';
        output << '/';
        break;
    case '<':
        output << (flags & kHexTag ? "\\u003C" : "<");
        break;
    case '>':
        output << (flags & kHexTag ? "\\u003E" : ">");
        break;
    case '&':
        output << (flags & kHexAmp ? "\\u0026" : "&");
        break;
    case '\'':
        output << (flags & kHexApos ? "\\u0027" : "'");
        break;
    default:
        if (const size_t index = kEscapedBytes.find(byte); index != std::string_view::npos) {
            output << '\\' << kEscapeLetters[index];
        } else {
            append_code_unit(output, byte);
        }
    }
}

// How many bytes PHP treats as one bad character: those that the first announces, up to one that could
// start a character of its own.
size_t invalid_sequence_length(std::string_view text) {
    const auto announced_length = [](unsigned char byte) -> size_t {
        if (byte < 0x80) return 1;
        if (byte < 0xC2 || byte > 0xF4) return 0;
        return byte < 0xE0 ? 2 : byte < 0xF0 ? 3 : 4;
    };
    const size_t limit = std::min(announced_length(text.front()), text.size());
    size_t length = 1;
    while (length < limit && announced_length(text[length]) == 0) {
        ++length;
    }
    return length;
}

// The value of the \uXXXX at `cursor`, or -1.
int32_t code_unit_at(const char* cursor) {
    if (cursor[0] != '\\' || cursor[1] != 'u') return -1;
    uint16_t unit = 0;
    const char* digits = cursor + 2;
    const char* end = std::from_chars(digits, digits + strnlen(digits, 4), unit, 16).ptr;
    return end - digits == 4 ? unit : -1;
}

} // namespace

size_t utf8_length(const char* text) {
    int32_t code = 0;
    return std::max<ptrdiff_t>(decode_utf8(text, -1, code), 0);
}

bool append_quoted(StringBuilder& output, std::string_view text, int64_t flags) {
    const size_t start = output.size();
    output << '"';
    const char* cursor = text.data();
    const char* const end = cursor + text.size();
    while (cursor != end) {
        int32_t code = 0;
        if (kPlainWhenWriting.contains(*cursor)) {
            const char* run_end =
                std::find_if_not(cursor, end, [](char byte) { return kPlainWhenWriting.contains(byte); });
            output << std::string_view(cursor, run_end);
            cursor = run_end;
        } else if (is_ascii(*cursor)) {
            append_special_byte(output, *cursor++, flags);
        } else if (const ptrdiff_t length = decode_utf8(cursor, end - cursor, code); length > 0) {
            append_wide_character(output, code, flags);
            cursor += length;
        } else if (flags & (kInvalidUtf8Ignore | kInvalidUtf8Substitute)) {
            if (!(flags & kInvalidUtf8Ignore)) append_wide_character(output, kReplacementCharacter, flags);
            cursor += invalid_sequence_length({cursor, end});
        } else {
            output.truncate(start);
            return false;
        }
    }
    output << '"';
    return true;
}

std::string_view StringReader::read(const char*& cursor) {
    const char* const start = cursor + 1;
    const char* run = start; // What has not been copied to unescaped_.
    for (const char* at = start;;) {
        while (kPlainWhenReading.contains(*at)) {
            ++at;
        }
        if (const size_t length = is_ascii(*at) ? 0 : utf8_length(at)) {
            at += length;
            continue;
        }
        if (run == start) {
            cursor = at + 1;
            if (*at == '"') return {start, at};
            unescaped_.truncate(0);
        }
        unescaped_ << std::string_view(run, at);
        if (*at == '"') {
            cursor = at + 1;
            return unescaped_.view();
        }
        if (*at == '\\') {
            read_escape(at);
        } else if (is_ascii(*at)) {
            throw Error::ControlCharacter;
        } else {
            replace_invalid_byte();
            ++at;
        }
        run = at;
    }
}

void StringReader::read_escape(const char*& cursor) {
    if (cursor[1] == 'u') {
        read_unicode_escape(cursor);
        return;
    }
    const auto* letter = std::find(kEscapeLetters.begin(), kEscapeLetters.end(), cursor[1]);
    if (letter == kEscapeLetters.end()) throw Error::Syntax;
    unescaped_ << kEscapedBytes[letter - kEscapeLetters.begin()];
    cursor += 2;
}

void StringReader::read_unicode_escape(const char*& cursor) {
    constexpr size_t kEscapeLength = 6;
    int32_t code = code_unit_at(cursor);
    if (code < 0) throw Error::Syntax;
    cursor += kEscapeLength;
    if (code >= kHighSurrogates && code < kSurrogatesEnd) {
        const int32_t low = code_unit_at(cursor);
        if (code >= kLowSurrogates || low < kLowSurrogates || low >= kSurrogatesEnd) throw Error::Utf16;
        cursor += kEscapeLength;
        code = kSupplementaryPlanes + ((code - kHighSurrogates) << 10) + (low - kLowSurrogates);
    }
    append_utf8(unescaped_, code);
}

void StringReader::replace_invalid_byte() {
    if (flags_ & kInvalidUtf8Substitute) {
        append_utf8(unescaped_, kReplacementCharacter);
    } else if (!(flags_ & kInvalidUtf8Ignore)) {
        throw Error::Utf8;
    }
}

} // namespace calf::json

#include "library/json/strings.h"

#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "library/standard/strings/text.h"
#include "library/text/surrogates.h"
#include "runtime/values/utf8.h"

namespace calf::json {
namespace {

// The bytes that have a short escape, and the letter of each.
constexpr std::string_view kEscapedBytes = "\"\\/\b\f\n\r\t";
constexpr std::string_view kEscapeLetters = "\"\\/bfnrt";

// ASCII from the space on, less some.
constexpr ByteSet plain_bytes(std::string_view exceptions) {
    return ByteSet::where([exceptions](char byte) {
        return is_ascii(byte) && byte >= ' ' && exceptions.find(byte) == kNotFound;
    });
}

constexpr ByteSet kPlainWhenWriting = plain_bytes("\"\\/<>&'");
constexpr ByteSet kPlainWhenReading = plain_bytes("\"\\");

void append_code_unit(StringBuilder& output, char32_t unit) {
    const auto digit = [unit](int shift) { return kLowerHexDigits[unit >> shift & 15]; };
    const char escape[] = {'\\', 'u', digit(12), digit(8), digit(4), digit(0)};
    output << std::string_view(escape, sizeof escape);
}

void append_wide_character(StringBuilder& output, char32_t code, std::string_view bytes, int64_t flags) {
    const bool is_line_terminator = code == 0x2028 || code == 0x2029;
    if ((flags & kUnescapedUnicode) && (!is_line_terminator || (flags & kUnescapedLineTerminators))) {
        output << bytes;
    } else if (code < kSecondPlane) {
        append_code_unit(output, code);
    } else {
        append_code_unit(output, high_surrogate_of(code));
        append_code_unit(output, low_surrogate_of(code));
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
        if (const size_t index = kEscapedBytes.find(byte); index != kNotFound) {
            output << '\\' << kEscapeLetters[index];
        } else {
            append_code_unit(output, byte_of(byte));
        }
    }
}

// The value of the \uXXXX at `cursor`, or kInvalidCodepoint.
char32_t code_unit_at(const char* cursor) {
    if (cursor[0] != '\\' || cursor[1] != 'u') return kInvalidCodepoint;
    uint16_t unit = 0;
    const char* digits = cursor + 2;
    const char* end = std::from_chars(digits, digits + strnlen(digits, 4), unit, 16).ptr;
    return end - digits == 4 ? unit : kInvalidCodepoint;
}

} // namespace

size_t utf8_length(const char* text) {
    int32_t code = 0;
    return std::max<ptrdiff_t>(utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text), -1, &code),
                               0);
}

bool append_quoted(StringBuilder& output, std::string_view text, int64_t flags) {
    if (text.size() + 2 <= StringBuilder::kRun && kPlainWhenWriting.skip_members(text) == text.size()) {
        output.append_run(
            [text](char* out) { return write_text(write_text(write_text(out, "\""), text), "\""); });
        return true;
    }
    const size_t start = output.size();
    output << '"';
    const char* cursor = text.data();
    const char* const end = cursor + text.size();
    while (cursor != end) {
        if (kPlainWhenWriting.contains(*cursor)) {
            const char* run_end =
                std::find_if_not(cursor, end, [](char byte) { return kPlainWhenWriting.contains(byte); });
            output << std::string_view(cursor, run_end);
            cursor = run_end;
        } else if (is_ascii(*cursor)) {
            append_special_byte(output, *cursor++, flags);
        } else if (const DecodedCharacter character = decode_utf8_greedily({cursor, end});
                   character.is_valid()) {
            append_wide_character(output, character.codepoint, {cursor, character.size}, flags);
            cursor += character.size;
        } else if (flags & (kInvalidUtf8Ignore | kInvalidUtf8Substitute)) {
            if (!(flags & kInvalidUtf8Ignore))
                append_wide_character(output, kReplacementCharacter, "\uFFFD", flags);
            cursor += character.size;
        } else {
            output.truncate(start);
            return false;
        }
    }
    output << '"';
    return true;
}

Error StringReader::read(const char*& cursor, std::string_view& text) {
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
        if (*at == '"') {
            cursor = at + 1;
            if (run != start) unescaped_ << std::string_view(run, at);
            text = run == start ? std::string_view(start, at) : unescaped_.view();
            return Error::None;
        }
        if (*at != '\\' && is_ascii(*at)) return Error::ControlCharacter;
        if (run == start) unescaped_.truncate(0);
        unescaped_ << std::string_view(run, at);
        const Error error = *at == '\\' ? read_escape(at) : replace_invalid_byte(at);
        if (error != Error::None) return error;
        run = at;
    }
}

Error StringReader::read_escape(const char*& cursor) {
    if (cursor[1] == 'u') return read_unicode_escape(cursor);
    const auto* letter = std::find(kEscapeLetters.begin(), kEscapeLetters.end(), cursor[1]);
    if (letter == kEscapeLetters.end()) return Error::Syntax;
    unescaped_ << kEscapedBytes[letter - kEscapeLetters.begin()];
    cursor += 2;
    return Error::None;
}

Error StringReader::read_unicode_escape(const char*& cursor) {
    constexpr size_t kEscapeLength = 6;
    char32_t code = code_unit_at(cursor);
    if (code == kInvalidCodepoint) return Error::Syntax;
    cursor += kEscapeLength;
    if (!is_scalar_value(code)) {
        const char32_t low = code_unit_at(cursor);
        if (!is_high_surrogate(code) || !is_low_surrogate(low)) return Error::Utf16;
        cursor += kEscapeLength;
        code = join_surrogates(code, low);
    }
    append_utf8(unescaped_, code);
    return Error::None;
}

Error StringReader::replace_invalid_byte(const char*& cursor) {
    if (!(flags_ & (kInvalidUtf8Substitute | kInvalidUtf8Ignore))) return Error::Utf8;
    if (flags_ & kInvalidUtf8Substitute) append_utf8(unescaped_, kReplacementCharacter);
    ++cursor;
    return Error::None;
}

} // namespace calf::json

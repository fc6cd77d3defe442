#include <algorithm>

#include "library/standard/strings/encoding.h"
#include "library/standard/strings/tables.h"
#include "library/standard/strings/text.h"
#include "runtime/values/string_builder.h"

// Quoted-printable and uuencode.
namespace calf {
namespace {

// The columns that must be free before an escape, so that no line ends inside a character of UTF-8.
size_t room_for_escape(char byte) {
    constexpr size_t kEscapeSize = 3;
    const unsigned code = byte_of(byte);
    if (code > 0xF4) return 0;
    return kEscapeSize * (code < 0x80 ? 1 : (code < 0xE0 ? 2 : (code < 0xF0 ? 3 : 4)));
}

StringRef quoted_printable_encode(std::string_view text) {
    constexpr size_t kLongestLine = 75;
    StringBuilder out(text.size());
    size_t line_start = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        const char byte = text[at];
        const char next = peek_at(text, at + 1);
        if (byte == '\r' && next == '\n') {
            out << byte << text[++at];
            line_start = out.size();
            continue;
        }
        const bool is_escaped = !is_printable(byte) || byte == '=' || (byte == ' ' && next == '\r');
        const size_t room = is_escaped ? room_for_escape(byte) : 1;
        if (room > 0 && out.size() - line_start + room > kLongestLine) {
            out << "=\r\n";
            line_start = out.size();
        }
        if (is_escaped) {
            append_hex_escape(out, '=', byte);
        } else {
            out << byte;
        }
    }
    return out.take();
}

StringRef quoted_printable_decode(const String& text) {
    return decode_quoted_printable(*text.slice(until_nul(text)));
}

constexpr size_t kUuLineBytes = 45;
constexpr unsigned kSixBits = 63;

char uu_digit(size_t bits) {
    return (bits & kSixBits) == 0 ? '`' : static_cast<char>(' ' + (bits & kSixBits));
}

unsigned uu_value(char digit) {
    return (byte_of(digit) - ' ') & kSixBits;
}

StringRef convert_uuencode(std::string_view bytes) {
    return String::concat(*encode_uuencoded_lines(bytes), "`\n");
}

OrFalse<StringRef> convert_uudecode(std::string_view text) {
    if (StringRef bytes = text.empty() ? nullptr : decode_uuencoded(text)) return bytes;
    function_warning("Argument #1 ($data) is not a valid uuencoded string");
    return {};
}

constexpr Builtin kMailEncodingFunctions[] = {
    builtin<quoted_printable_encode>("quoted_printable_encode(string $string): string"),
    builtin<quoted_printable_decode>("quoted_printable_decode(string $string): string"),
    builtin<convert_uuencode>("convert_uuencode(string $string): string"),
    builtin<convert_uudecode>("convert_uudecode(string $string): string|false"),
};

} // namespace

StringRef decode_quoted_printable(const String& text) {
    static constexpr ByteSet kEscapeMark("=");
    static constexpr ByteSet kBlanks(" \t");
    return rewrite_bytes(text, kEscapeMark, [&text](StringBuilder& out, size_t at) {
        if (const std::optional<char> byte = hex_pair_at(text, at + 1)) {
            out << *byte;
            return at + 3;
        }
        // At the end of a line, it joins the next one.
        const size_t end = kBlanks.skip_members(text, at + 1);
        const std::string_view rest = text.view().substr(end);
        if (rest.empty()) return end;
        if (rest.starts_with("\r\n")) return end + 2;
        if (rest[0] == '\r' || rest[0] == '\n') return end + 1;
        out << '=';
        return at + 1;
    });
}

StringRef encode_uuencoded_lines(std::string_view bytes) {
    StringBuilder out(bytes.size());
    for (size_t start = 0; start < bytes.size(); start += kUuLineBytes) {
        const std::string_view line = bytes.substr(start, kUuLineBytes);
        out << uu_digit(line.size());
        for (size_t at = 0; at < line.size(); at += 3) {
            const unsigned group = byte_of(line[at]) << 16 | byte_of(peek_at(line, at + 1)) << 8 |
                                   byte_of(peek_at(line, at + 2));
            out << uu_digit(group >> 18) << uu_digit(group >> 12) << uu_digit(group >> 6) << uu_digit(group);
        }
        out << '\n';
    }
    return out.take();
}

StringRef decode_uuencoded(std::string_view text) {
    StringBuilder out(text.size());
    for (size_t at = 0; at < text.size(); ++at) {
        const size_t line_size = uu_value(text[at++]);
        const size_t end = out.size() + line_size;
        for (; out.size() < end; at += 4) {
            if (at + 4 > text.size()) return nullptr;
            unsigned group = 0;
            for (char digit : text.substr(at, 4)) {
                group = group << 6 | uu_value(digit);
            }
            out << static_cast<char>(group >> 16) << static_cast<char>(group >> 8)
                << static_cast<char>(group);
        }
        out.truncate(end);
        if (line_size < kUuLineBytes) break;
    }
    return out.take();
}

void add_mail_encoding_functions(Library& library) {
    library.add(kStringsArea, kMailEncodingFunctions);
}

} // namespace calf

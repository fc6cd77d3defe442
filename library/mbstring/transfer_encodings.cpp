#include "library/mbstring/transfer_encodings.h"

#include <charconv>

#include "library/mbstring/encoding.h"
#include "library/standard/strings/encoding.h"
#include "library/standard/strings/entities.h"
#include "library/standard/strings/text.h"
#include "runtime/values/string_builder.h"

namespace calf {
namespace {

// For what stands between "&" and ";".
std::optional<char32_t> referenced_character(std::string_view name) {
    if (!name.starts_with('#')) {
        const Entity* entity = html4_entities().find(name);
        return entity ? std::optional(entity->first) : std::nullopt;
    }
    const bool is_hex = to_lower(peek_at(name, 1)) == 'x';
    const char* end = name.data() + name.size();
    uint32_t number = 0;
    const auto [stop, error] = std::from_chars(name.data() + (is_hex ? 2 : 1), end, number, is_hex ? 16 : 10);
    if (error != std::errc() || stop != end || number > kMaxCodepoint) return std::nullopt;
    return number;
}

} // namespace

StringRef pack_html_entities(std::string_view plain) {
    StringBuilder out;
    Encoding::ucs4().for_each_character(plain, [&out](char32_t codepoint) {
        if (codepoint < 0x80) {
            out << static_cast<char>(codepoint);
        } else if (const Entity* entity = html4_entities().find(codepoint)) {
            out << '&' << entity->name() << ';';
        } else {
            out << "&#";
            out.append_int(codepoint);
            out << ';';
        }
    });
    return out.take();
}

StringRef unpack_html_entities(std::string_view text) {
    static constexpr ByteSet kNameBytes =
        ByteSet::where([](char byte) { return is_alphanumeric(byte) || byte == '#'; });
    StringBuilder out;
    for (size_t at = 0; at < text.size(); ++at) {
        const size_t end = text[at] == '&' ? kNameBytes.skip_members(text, at + 1) : at;
        const bool is_reference = end > at && peek_at(text, end) == ';';
        const std::optional<char32_t> referenced =
            is_reference ? referenced_character(text.substr(at + 1, end - at - 1)) : std::nullopt;
        Encoding::ucs4().append_unit(out, referenced.value_or(byte_of(text[at])));
        if (referenced) at = end;
    }
    return out.take();
}

StringRef pack_base64_lines(std::string_view bytes) {
    constexpr size_t kLineBytes = 57;
    StringBuilder out;
    for (size_t at = 0; at < bytes.size(); at += kLineBytes) {
        out << (at > 0 ? "\r\n" : "") << *encode_base64(bytes.substr(at, kLineBytes));
    }
    return out.take();
}

StringRef pack_quoted_lines(std::string_view bytes) {
    constexpr size_t kFullLine = 72;
    StringBuilder out;
    size_t line_start = 0;
    for (size_t at = 0; at < bytes.size(); ++at) {
        const char byte = bytes[at];
        if (byte == '\r' && peek_at(bytes, at + 1) == '\n') continue;
        if (byte == '\r' || byte == '\n' || byte == '\0') {
            out << (byte == '\0' ? bytes.substr(at, 1) : "\r\n");
            line_start = out.size();
            continue;
        }
        if (out.size() - line_start >= kFullLine) {
            out << "=\r\n";
            line_start = out.size();
        }
        if (is_ascii(byte) && byte != '=') {
            out << byte;
        } else {
            append_hex_escape(out, '=', byte);
        }
    }
    return out.take();
}

StringRef pack_uuencoded_file(std::string_view bytes) {
    return String::concat("begin 0644 filename\n", *encode_uuencoded_lines(bytes));
}

StringRef unpack_uuencoded_file(std::string_view text) {
    const size_t header_end = text.find('\n', text.find("begin "));
    const StringRef bytes = header_end == kNotFound ? nullptr : decode_uuencoded(text.substr(header_end + 1));
    return bytes ? bytes : String::empty();
}

} // namespace calf

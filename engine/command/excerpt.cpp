#include "engine/command/excerpt.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>

#include "runtime/values/utf8.h"

namespace calf {
namespace {

constexpr size_t kContextBytes = 60; // On each side of the carets, and under them.

size_t columns_of(std::string_view safe_text) {
    size_t columns = 0;
    while (!safe_text.empty()) {
        const DecodedCharacter character = decode_utf8(safe_text);
        columns += utf8proc_charwidth(static_cast<utf8proc_int32_t>(character.codepoint));
        safe_text.remove_prefix(character.size);
    }
    return columns;
}

// The nearest place at or before `index` that is not inside a UTF-8 character.
size_t boundary(std::string_view text, size_t index) {
    if (index >= text.size()) return text.size();
    const size_t lowest = index - std::min<size_t>(index, 3);
    while (index > lowest && is_continuation_byte(text[index]))
        --index;
    return index;
}

bool is_invisible(utf8proc_int32_t code_point) {
    constexpr utf8proc_int32_t kZeroWidthJoiner = 0x200D; // It holds emoji together.
    const utf8proc_category_t category = utf8proc_category(code_point);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP ||
           (category == UTF8PROC_CATEGORY_CF && code_point != kZeroWidthJoiner);
}

// Appends the first character of the text, and returns its size.
size_t append_character(std::string& literal, std::string_view text) {
    constexpr std::string_view kSpecial = "\n\r\t\x1B\\\"$";
    constexpr std::string_view kLetters = "nrte\\\"$";
    if (const size_t index = kSpecial.find(text[0]); index != std::string_view::npos) {
        literal += {'\\', kLetters[index]};
        return 1;
    }
    utf8proc_int32_t code_point = 0;
    const utf8proc_ssize_t size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                                   static_cast<utf8proc_ssize_t>(text.size()), &code_point);
    if (size < 0 || (size == 1 && is_invisible(code_point))) {
        literal += fmt::format("\\x{:02X}", static_cast<unsigned char>(text[0]));
        return 1;
    }
    literal += is_invisible(code_point) ? fmt::format("\\u{{{:X}}}", code_point) : text.substr(0, size);
    return size;
}

} // namespace

std::string excerpt(std::string_view line, uint32_t line_number, size_t start, size_t size,
                    std::string_view note) {
    start = std::min(start, line.size());
    const size_t end = std::max(start, boundary(line, start + std::min(size, kContextBytes)));
    const size_t first = boundary(line, start - std::min(start, kContextBytes));
    const size_t last = boundary(line, end + kContextBytes);

    const std::string before =
        (first > 0 ? "..." : "") + safe_for_terminal(line.substr(first, start - first));
    const std::string marked = safe_for_terminal(line.substr(start, end - start));
    const std::string after =
        safe_for_terminal(line.substr(end, last - end)) + (last < line.size() ? "..." : "");
    const std::string margin = fmt::format("{:>5}", line_number);
    return fmt::format("{} | {}{}{}\n{} | {}{}{}{}\n", margin, before, marked, after,
                       std::string(margin.size(), ' '), std::string(columns_of(before), ' '),
                       std::string(std::max<size_t>(columns_of(marked), 1), '^'), note.empty() ? "" : " ",
                       safe_for_terminal(note));
}

std::string shortened(std::string_view text, size_t most_bytes) {
    const size_t end = boundary(text, most_bytes);
    return fmt::format("{}{}", text.substr(0, end), end < text.size() ? "..." : "");
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kBlanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
    return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string safe_for_terminal(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const DecodedCharacter character = decode_utf8(text);
        const auto codepoint = static_cast<utf8proc_int32_t>(character.codepoint);
        if (codepoint == '\t') {
            safe += "    ";
        } else if (!character.is_valid() || utf8proc_category(codepoint) == UTF8PROC_CATEGORY_CC) {
            safe += "\uFFFD";
        } else {
            safe += text.substr(0, character.size);
        }
        text.remove_prefix(character.size);
    }
    return safe;
}

std::string quote_string(std::string_view text) {
    std::string literal = "\"";
    while (!text.empty()) {
        text.remove_prefix(append_character(literal, text));
    }
    return literal + '"';
}

} // namespace calf

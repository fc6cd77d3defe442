#include "library/pcre/pattern_syntax.h"

#include <fmt/format.h>

#include <optional>

#include "library/pcre/pcre.h"
#include "runtime/values/ascii.h"

namespace calf::regex {
namespace {

char closing_delimiter(char opening) {
    constexpr std::string_view kOpening = "([{<";
    constexpr std::string_view kClosing = ")]}>";
    const size_t bracket = kOpening.find(opening);
    return bracket == std::string_view::npos ? opening : kClosing[bracket];
}

// Brackets nest, and a backslash hides the next byte.
std::optional<size_t> find_closing(std::string_view text, char opening, char closing) {
    size_t depth = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\\') {
            ++at;
        } else if (text[at] == closing) {
            if (depth-- == 0) return at;
        } else if (text[at] == opening) {
            ++depth;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<uint32_t> options_of_modifier(char modifier) {
    switch (modifier) {
    case 'i':
        return PCRE2_CASELESS;
    case 'm':
        return PCRE2_MULTILINE;
    case 'n':
        return PCRE2_NO_AUTO_CAPTURE;
    case 's':
        return PCRE2_DOTALL;
    case 'u':
        return PCRE2_UTF | PCRE2_UCP;
    case 'x':
        return PCRE2_EXTENDED;
    case 'A':
        return PCRE2_ANCHORED;
    case 'D':
        return PCRE2_DOLLAR_ENDONLY;
    case 'J':
        return PCRE2_DUPNAMES;
    case 'U':
        return PCRE2_UNGREEDY;
    case 'S':
    case 'X':
    case ' ':
    case '\n':
    case '\r':
        return 0;
    default:
        return std::nullopt;
    }
}

DelimitedPattern parse_delimited(std::string_view text) {
    while (!text.empty() && is_space(text.front())) {
        text.remove_prefix(1);
    }
    if (text.empty()) return {.problem = "Empty regular expression"};

    const char opening = text.front();
    if (is_alpha(opening) || is_digit(opening) || opening == '\\' || opening == '\0') {
        return {.problem = "Delimiter must not be alphanumeric, backslash, or NUL byte"};
    }
    text.remove_prefix(1);
    const char closing = closing_delimiter(opening);
    const std::optional<size_t> end = find_closing(text, opening, closing);
    if (!end) {
        return {.problem = fmt::format("No ending {}delimiter '{}' found",
                                       opening == closing ? "" : "matching ", closing)};
    }

    DelimitedPattern result{.expression = text.substr(0, *end)};
    for (const char modifier : text.substr(*end + 1)) {
        if (modifier == '\0') return {.problem = "NUL byte is not a valid modifier"};
        const std::optional<uint32_t> options = options_of_modifier(modifier);
        if (!options) return {.problem = fmt::format("Unknown modifier '{}'", modifier)};
        result.options |= *options;
    }
    return result;
}

} // namespace calf::regex

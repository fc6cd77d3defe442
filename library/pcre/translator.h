#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace calf::regex {

// A PCRE pattern in RE2's syntax, with the same groups and the same preference among matches.
struct Translation {
    std::string expression;
    // The pattern ends in `$`, which became one more group that takes the subject's final newline, if any.
    // The real match ends where that group starts.
    bool has_newline_group = false;
    // A `$` elsewhere became `\z`, which is exact only if the subject does not end in a newline.
    bool has_inner_dollar = false;
    // RE2's multiline `^` also matches after the subject's final newline.
    bool has_line_start = false;
};

// Nothing unless every construct is known to mean the same in both engines. `expression` must be one that
// PCRE2 compiles with `options`. The result is exact for subjects that are made of the characters in
// `alphabet`, which is UTF-8 if the pattern is.
std::optional<Translation> translate(std::string_view expression, uint32_t options,
                                     std::string_view alphabet);

} // namespace calf::regex

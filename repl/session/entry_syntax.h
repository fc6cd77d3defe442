#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "frontend/parse.h"

// What the parser says of code that was typed at the prompt, where the last semicolon is optional.
namespace calf {

enum class EntryShape : uint8_t {
    Invalid,    // Whatever follows.
    Incomplete, // More lines must follow.
    Branching,  // It can run, but ends in an `if` or `try` that could get another branch.
    Unended,    // It can run, but lacks its semicolon, so the expression could go on.
    Complete,
};

ParsedScript parse_entry(std::string_view code);
EntryShape shape_of_code(std::string_view code);

// How many more brackets the code opens than it closes.
int count_open_brackets(std::string_view code);

// Whether it starts with `->`, `?->` or `|>`, and so stands for code that starts with `$_`.
bool continues_last_result(std::string_view code);
// The code with that `$_` and its last semicolon, and with a `<?php` at its start blanked out.
std::string normalized_entry(std::string_view code);
// The code with `return` before its last statement. Nothing unless that is an expression, or a return
// already.
std::optional<std::string> returning_last_value(std::string_view code);

} // namespace calf

#pragma once

#include <string_view>

#include "frontend/parse.h"
#include "runtime/values/string.h"

// The frontend, joined to the engine's settings and errors.
namespace calf {

LexerOptions configured_lexer_options();

// Reports the parser's warnings, and throws its error as a ParseError or CompileError.
ParsedScript parse_or_throw(std::string_view source, const String& file, LexerOptions options);

} // namespace calf

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "frontend/token_list.h"

namespace calf {

// The values are PHP's token numbers: a one-character token is its character.
enum class Tok : uint16_t {
    End = 0,
    Bang = '!',
    DoubleQuote = '"',
    Dollar = '$',
    Percent = '%',
    LeftParen = '(',
    RightParen = ')',
    Star = '*',
    Plus = '+',
    Comma = ',',
    Minus = '-',
    Dot = '.',
    Slash = '/',
    Colon = ':',
    Semicolon = ';',
    Less = '<',
    Assign = '=',
    Greater = '>',
    Question = '?',
    At = '@',
    LeftBracket = '[',
    RightBracket = ']',
    Caret = '^',
    Backtick = '`',
    LeftBrace = '{',
    Pipe = '|',
    RightBrace = '}',
    Tilde = '~',
    BeforeNamedTokens = 259,
#define CALF_TOKEN_KIND(kind, php_name, text, token_class) kind,
    CALF_NAMED_TOKENS(CALF_TOKEN_KIND)
#undef CALF_TOKEN_KIND
};

enum class TokenClass : uint8_t {
    Varying, // its text differs from one token to the next
    Keyword,
    Symbol,
};

struct TokenInfo {
    Tok kind;
    std::string_view php_name;
    std::string_view text;
    TokenClass token_class;
};

struct Token {
    Tok kind = Tok::End;
    uint32_t line = 1; // where the token starts
    std::string_view text;
};

// How a keyword or a symbol of several characters is written.
constexpr std::string_view spelling_of(Tok kind) {
#define CALF_TOKEN_TEXT(kind, php_name, text, token_class) text,
    constexpr std::string_view kTexts[] = {CALF_NAMED_TOKENS(CALF_TOKEN_TEXT)};
#undef CALF_TOKEN_TEXT
    return kTexts[static_cast<size_t>(kind) - static_cast<size_t>(Tok::Integer)];
}

std::span<const TokenInfo> named_tokens();

// Null for a one-character token, or a number that is no token.
const TokenInfo* token_info(Tok kind);

// The keyword that `word` spells in any letter case, or Tok::Identifier.
Tok keyword_kind(std::string_view word);

bool is_keyword(Tok kind);

// Whitespace, comments and the opening tag, which the grammar never sees.
constexpr bool is_trivia(Tok kind) {
    return kind == Tok::Whitespace || kind == Tok::Comment || kind == Tok::DocComment || kind == Tok::OpenTag;
}

// The last character of such a token is its bracket.
constexpr bool opens_bracket(Tok kind) {
    return kind == Tok::LeftParen || kind == Tok::LeftBracket || kind == Tok::LeftBrace ||
           kind == Tok::Attribute || kind == Tok::DollarBrace || kind == Tok::BraceDollar;
}

constexpr bool is_magic_constant(Tok kind) {
    return kind >= Tok::MagicLine && kind <= Tok::MagicNamespace;
}

// For an enum whose members come in the order of the tokens from `first` on.
template <typename Enum>
constexpr Enum counted_from(Tok first, Tok token) {
    return static_cast<Enum>(static_cast<int>(token) - static_cast<int>(first));
}

// How a syntax error names what it found, and what it wanted.
std::string describe_unexpected(const Token& token);
std::string describe_expected(Tok kind);

} // namespace calf

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>
#include <string_view>
#include <utility>

#include "frontend/parse.h"
#include "frontend/printer.h"

namespace calf {
namespace {

constexpr LexerOptions kInCode{.starts_in_code = true};

// The kinds of the tokens, by PHP's names.
std::string token_kinds(std::string_view source, LexerOptions options = kInCode) {
    std::string kinds;
    Lexer lexer(source, options);
    for (Token token = lexer.next(); token.kind != Tok::End; token = lexer.next()) {
        if (token.kind == Tok::Whitespace) continue;
        if (!kinds.empty()) kinds += ' ';
        kinds += token_info(token.kind) ? token_info(token.kind)->php_name.substr(2) : token.text;
    }
    return kinds;
}

std::string error_of(std::string_view source) {
    const ParsedScript script = parse(source, kInCode);
    return script.error ? fmt::format("{}: {}", script.error->line, script.error->message) : "no error";
}

// Parses an expression and prints it with only the parentheses that its tree needs.
std::string reprinted(const std::string& expression) {
    const std::string source = expression + ";";
    const ParsedScript script = parse(source, kInCode);
    if (script.error) return script.error->message;
    return ast::print({.value = script.statements[0]->as<ast::ExprStmt>().expr});
}

std::string repeated(std::string_view text, size_t count) {
    std::string result;
    for (size_t i = 0; i < count; ++i) {
        result += text;
    }
    return result;
}

std::string random_source(std::mt19937& random) {
    constexpr std::string_view kPieces[] = {
        "<?php ",   "?>",     "$a",    "\"",     "'",    "`",     "{",   "}",  "${", "{$",     "[",
        "]",        "(",      ")",     "->",     "::",   "\\",    "\n",  "\r", " ",  "<<<A\n", "A",
        "<<<'A'\n", "1",      "0x",    ".",      "e",    "_",     "/*",  "*/", "#",  "#[",     "&",
        "function", "class ", "match", "=>",     ",",    ";",     "=",   "?",  ":",  "new ",   "fn",
        "yield",    "if",     "list",  "static", "\\u{", "enum ", "use "};
    std::string source;
    for (size_t count = random() % 14; count > 0; --count) {
        source += kPieces[random() % std::size(kPieces)];
    }
    return source;
}

TEST(Lexer, TellsKeywordsFromNames) {
    EXPECT_EQ(token_kinds("Class die a\\b \\c namespace\\d $o->list"),
              "CLASS EXIT NAME_QUALIFIED NAME_FULLY_QUALIFIED NAME_RELATIVE VARIABLE OBJECT_OPERATOR STRING");
    EXPECT_EQ(token_kinds("enum A enum( yield\nfrom yield fromage"),
              "ENUM STRING STRING ( YIELD_FROM YIELD STRING");
    EXPECT_EQ(token_kinds("( int ) (A)"), "INT_CAST ( STRING )");
}

TEST(Lexer, MakesFloatsOfIntegersThatOverflow) {
    EXPECT_EQ(token_kinds("9223372036854775807 9223372036854775808 0xffffffffffffffff 1_0 1e3 .5 1e"),
              "LNUMBER DNUMBER DNUMBER LNUMBER DNUMBER DNUMBER LNUMBER STRING");
}

TEST(Lexer, SplitsInterpolatedStrings) {
    EXPECT_EQ(
        token_kinds(R"("a $b[0] {$c} ${d}")"),
        "\" ENCAPSED_AND_WHITESPACE VARIABLE [ NUM_STRING ] ENCAPSED_AND_WHITESPACE CURLY_OPEN VARIABLE } "
        "ENCAPSED_AND_WHITESPACE DOLLAR_OPEN_CURLY_BRACES STRING_VARNAME } \"");
}

TEST(Lexer, SkipsAByteOrderMarkAndAnInterpreterLine) {
    Lexer lexer("\xEF\xBB\xBF#!/usr/bin/env calf\n<?php ", {.skips_preamble = true});
    const Token first = lexer.next();
    EXPECT_EQ(first.kind, Tok::OpenTag);
    EXPECT_EQ(first.line, 2U);
}

TEST(Lexer, ShortOpenTagCanBeTurnedOff) {
    EXPECT_EQ(token_kinds("<?xml", {}), "OPEN_TAG STRING");
    EXPECT_EQ(token_kinds("<?xml <?= 1", {.short_open_tag = false}),
              "INLINE_HTML OPEN_TAG_WITH_ECHO LNUMBER");
}

TEST(Lexer, TokensAddUpToAnySource) {
    std::mt19937 random(1);
    for (int round = 0; round < 5000; ++round) {
        const std::string source = random_source(random);
        std::string joined;
        Lexer lexer(source, kInCode);
        for (Token token = lexer.next(); token.kind != Tok::End; token = lexer.next()) {
            joined += token.text;
        }
        ASSERT_EQ(joined, source);
    }
}

TEST(Parser, ReportsAnyErrorOnALineOfTheSource) {
    std::mt19937 random(2);
    for (int round = 0; round < 5000; ++round) {
        const std::string source = random_source(random);
        const ParsedScript script = parse(source, kInCode);
        const uint32_t line = script.error ? script.error->line : script.last_line;
        ASSERT_GE(line, 1U) << source;
        ASSERT_LE(line, 1 + std::count(source.begin(), source.end(), '\n') +
                            std::count(source.begin(), source.end(), '\r'))
            << source;
    }
}

TEST(Parser, FollowsPrecedence) {
    EXPECT_EQ(reprinted("(1 + (2 * 3)) . (4 << 5)"), "1 + 2 * 3 . 4 << 5");
    EXPECT_EQ(reprinted("1 - (2 - 3) - 4"), "1 - (2 - 3) - 4");
    EXPECT_EQ(reprinted("-2 ** -3 ** 4"), "-2 ** (-3 ** 4)");
    EXPECT_EQ(reprinted("!$a = f() && $b"), "!($a = f() && $b)");
    EXPECT_EQ(reprinted("$a = $b and $c"), "($a = $b) && $c");
    EXPECT_EQ(reprinted("$a ?? $b ?? $c ? 1 : 2"), "$a ?? $b ?? $c ? 1 : 2");
}

TEST(Parser, ReadsEscapesAndHeredocs) {
    EXPECT_EQ(reprinted(R"("\x41\102\u{e9}\q")"), "'AB\xC3\xA9\\\\q'");
    EXPECT_EQ(reprinted("<<<A\r\n   a\r\n\r\n  b\r\n  A"), "' a\r\n\r\nb'");
    EXPECT_EQ(reprinted("<<<'A'\n $b\n A"), "'$b'");
    EXPECT_EQ(reprinted(R"("$a[-1] $a[01] $a->b->c")"), R"("{$a[-1]} {$a['01']} {$a->b}->c")");
}

TEST(Parser, ReadsMatchBlocks) {
    EXPECT_EQ(reprinted("match ($n) { $a { f(); 1 } B => { g(); }, default => 2 }"),
              "match ($n) {\n"
              "    $a => {\n        f();\n        1\n    },\n"
              "    B => {\n        g();\n    },\n"
              "    default => 2,\n"
              "}");
}

TEST(Parser, WordsErrorsAsPhpDoes) {
    constexpr std::pair<std::string_view, std::string_view> kCases[] = {
        {"echo 1 x;", R"(1: syntax error, unexpected identifier "x", expecting "," or ";")"},
        {"$a = ;", R"(1: syntax error, unexpected token ";")"},
        {"f(1\n'b');", R"-(2: syntax error, unexpected single-quoted string "b", expecting ")")-"},
        {"else", R"(1: syntax error, unexpected token "else", expecting end of file)"},
        {"1 == 2 == 3;", R"(1: syntax error, unexpected token "==")"},
        {"class A { 1 }", R"(1: syntax error, unexpected integer "1", expecting "function")"},
        {"{\n\n", "3: Unclosed '{' on line 1"},
        {"(]", "1: Unclosed '(' does not match ']'"},
        {"}", "1: Unmatched '}'"},
        {"089;", "1: Invalid numeric literal"},
        {"\n/* a\n", "2: Unterminated comment starting line 2"},
        {"<<<A\n  a\n b\n  A;",
         "3: Invalid body indentation level (expecting an indentation level of at least 2)"},
        {"class A { public private $a; }", "1: Multiple access type modifiers are not allowed"},
    };
    for (const auto& [source, error] : kCases) {
        EXPECT_EQ(error_of(source), error) << source;
    }
}

TEST(Parser, BoundsNesting) {
    for (const std::string_view opener : {"(", "[", "{", "!", "$", "f(", "if (1) ", "fn() => ", "list("}) {
        EXPECT_EQ(error_of(repeated(opener, 10 * kMaxNestingDepth)),
                  "1: Code is nested more than 2000 levels deep")
            << opener;
    }
}

TEST(Parser, ChainsDoNotCountAsNesting) {
    EXPECT_EQ(error_of("$a" + repeated(" . $a", 30000) + ";"), "no error");
    EXPECT_EQ(error_of("if (1) {}" + repeated(" elseif (1) {} else if (1) {}", 10000)), "no error");
}

TEST(Parser, StopsAtHaltCompiler) {
    const ParsedScript script = parse("__halt_compiler(); }", kInCode);
    ASSERT_EQ(script.statements.size(), 1U);
    EXPECT_EQ(script.statements[0]->as<ast::HaltCompiler>().offset, 18U);
}

TEST(Parser, SaysWhereTheOffendingTokenStarts) {
    const auto offset_of_error = [](std::string_view source) {
        return parse(source, kInCode).error.value().offset;
    };
    EXPECT_EQ(offset_of_error("$a =  ;"), 6U);
    EXPECT_EQ(offset_of_error("f(1];"), 3U);
    EXPECT_EQ(offset_of_error("echo 089;"), 5U);
    EXPECT_EQ(offset_of_error("if ($a) { "), 10U);
}

TEST(Parser, CountsEachKindOfLineBreakOnce) {
    EXPECT_EQ(error_of("\r\n    \r\t\n/* \r\r\n*/ '\n\r' // ? \n        )"), "9: Unmatched ')'");
}

} // namespace
} // namespace calf

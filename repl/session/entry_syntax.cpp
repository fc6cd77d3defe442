#include "repl/session/entry_syntax.h"
#include "engine/command/excerpt.h"

#include <vector>

namespace calf {
namespace {

constexpr LexerOptions kInCode{.starts_in_code = true};

std::string with_plain_start(std::string_view code) {
    if (continues_last_result(code)) return "$_ " + std::string(code);
    constexpr std::string_view kTag = "<?php";
    std::string text(code);
    const size_t start = text.find_first_not_of(" \t\r\n");
    if (start != std::string::npos && code.substr(start).starts_with(kTag))
        text.replace(start, kTag.size(), kTag.size(), ' ');
    return text;
}

bool parses(const std::string& code) {
    return !parse_entry(code).error;
}

int bracket_step(Tok token) {
    if (opens_bracket(token)) return 1;
    return token == Tok::RightParen || token == Tok::RightBracket || token == Tok::RightBrace ? -1 : 0;
}

// The code ends in a line break, so a token that reaches its end is a string or comment that is still open.
bool ran_out_of_input(std::string_view code, const SyntaxError& error) {
    if (error.offset >= code.size()) return true;
    const std::string_view rest = code.substr(error.offset);
    if (!rest.starts_with("/*") && !rest.starts_with('\'')) return false;
    return Lexer(rest, kInCode).next().text.size() == rest.size();
}

EntryShape shape_of_statements(ast::StmtList statements, EntryShape otherwise) {
    if (statements.empty()) return otherwise;
    const ast::Stmt& last = *statements.back();
    if (const auto* attempt = last.try_as<ast::Try>(); attempt != nullptr && attempt->finally == nullptr)
        return attempt->catches.empty() ? EntryShape::Incomplete : EntryShape::Branching;
    const auto* choice = last.try_as<ast::If>();
    return choice != nullptr && choice->branches.back().condition != nullptr ? EntryShape::Branching
                                                                             : otherwise;
}

// After `while ($x)`, a semicolon would be the body.
bool awaits_body(const std::string& code, const ast::Stmt& last) {
    return !last.is<ast::Namespace>() && !last.is<ast::Declare>() && parses(code + "{}");
}

// Where a statement outside all brackets may start.
std::vector<size_t> statement_starts(std::string_view code) {
    std::vector<size_t> starts{0};
    Lexer lexer(code, kInCode);
    int depth = 0;
    for (Tok token = lexer.next().kind; token != Tok::End; token = lexer.next().kind) {
        depth += bracket_step(token);
        const bool ends_statement = token == Tok::Semicolon || token == Tok::RightBrace ||
                                    token == Tok::Colon || token == Tok::OpenTag;
        if (depth == 0 && ends_statement) starts.push_back(lexer.offset());
    }
    return starts;
}

} // namespace

ParsedScript parse_entry(std::string_view code) {
    return parse(code, kInCode);
}

EntryShape shape_of_code(std::string_view code) {
    const std::string lines = with_plain_start(code) + "\n";
    const ParsedScript typed = parse_entry(lines);
    if (!typed.error) return shape_of_statements(typed.statements, EntryShape::Complete);
    if (!ran_out_of_input(lines, *typed.error)) return EntryShape::Invalid;

    const std::string terminated = lines + ";";
    const ParsedScript ended = parse_entry(terminated);
    if (ended.error || awaits_body(lines, *ended.statements.back())) return EntryShape::Incomplete;
    return shape_of_statements(ended.statements, EntryShape::Unended);
}

int count_open_brackets(std::string_view code) {
    Lexer lexer(code, kInCode);
    int depth = 0;
    for (Tok token = lexer.next().kind; token != Tok::End; token = lexer.next().kind) {
        depth += bracket_step(token);
    }
    return depth;
}

bool continues_last_result(std::string_view code) {
    const std::string_view start = trimmed(code);
    return start.starts_with("->") || start.starts_with("?->") || start.starts_with("|>");
}

std::string normalized_entry(std::string_view code) {
    const std::string text = with_plain_start(code);
    const std::string terminated = text + "\n;";
    return !parses(text) && parses(terminated) ? terminated : text;
}

std::optional<std::string> returning_last_value(std::string_view code) {
    const ParsedScript script = parse_entry(code);
    if (script.statements.empty()) return std::nullopt;
    if (script.statements.back()->is<ast::Return>()) return std::string(code);
    if (!script.statements.back()->is<ast::ExprStmt>()) return std::nullopt;

    // The tree has no offsets, so the parser is asked which place is the right one.
    const std::vector<size_t> starts = statement_starts(code);
    for (size_t index = starts.size(); index-- > 0;) {
        std::string changed = std::string(code).insert(starts[index], " return ");
        const ParsedScript parsed = parse_entry(changed);
        if (parsed.statements.size() == script.statements.size() &&
            parsed.statements.back()->is<ast::Return>())
            return changed;
    }
    return std::nullopt;
}

} // namespace calf

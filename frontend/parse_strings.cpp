// Quoted strings, heredocs and interpolation.

#include <charconv>

#include "frontend/characters.h"
#include "frontend/literals.h"
#include "frontend/parser.h"

namespace calf::ast {
namespace {

// Among the parts of a string, exactly the literal text is StringLiteral nodes.
StringLiteral* as_text(Expr* part) {
    return part->is<StringLiteral>() ? static_cast<StringLiteral*>(part) : nullptr;
}

bool has_backslash(std::string_view text) {
    return text.find('\\') != std::string_view::npos;
}

std::string_view without_final_line_break(std::string_view text) {
    text.remove_suffix(text.ends_with("\r\n") ? 2 : 1);
    return text;
}

} // namespace

Expr* Parser::parse_quoted_string() {
    const Token& token = tokens_.current();
    const char quote = token.text.back();
    std::string_view text = token.text.substr(token.text[0] == quote ? 1 : 2); // It may have a "b" prefix.
    text.remove_suffix(1);
    if (has_backslash(text)) {
        text =
            arena_.add_text(quote == '"' ? unescape_double_quoted(text, quote, token.line, script_.warnings)
                                         : unescape_single_quoted(text));
    }
    return make<StringLiteral>(take().line, text);
}

// "..." with variables in it, or `...`
Expr* Parser::parse_interpolated_string() {
    const Token opener = take();
    const ExprList parts = finish_string_parts(parse_string_parts(opener.kind), opener.text.back());
    tokens_.advance();
    if (opener.kind == Tok::Backtick) return make<ShellCommand>(opener.line, parts);
    return make<Interpolation>(opener.line, parts);
}

Expr* Parser::parse_heredoc() {
    const Token opener = take();
    const uint32_t body_line = opener.line + 1;
    std::vector<Expr*> parts = parse_string_parts(Tok::HeredocEnd);

    const std::string_view closer = tokens_.current().text;
    const std::string_view indentation = closer.substr(0, closer.find_first_not_of(" \t"));
    const bool is_nowdoc = opener.text.find('\'') != std::string_view::npos;
    if (indentation.find(' ') != std::string_view::npos && indentation.find('\t') != std::string_view::npos) {
        throw mixed_indentation_error(parts.empty() || is_nowdoc ? body_line : parts.back()->line);
    }
    if (parts.empty()) {
        tokens_.advance();
        return make<StringLiteral>(body_line, "");
    }

    StringLiteral* last = as_text(parts.back());
    last->value = without_final_line_break(last->value);
    if (!indentation.empty()) {
        // An interpolation may not open the body unindented.
        if (!as_text(parts.front())) strip_indentation({"", body_line, true, false}, indentation);
        strip_heredoc_indentation(parts, indentation);
    }
    const ExprList finished = is_nowdoc ? ExprList{} : finish_string_parts(parts, '\0');
    tokens_.advance();
    if (parts.size() == 1) return last;
    return make<Interpolation>(body_line, finished);
}

// Reads up to `closer` and leaves it current. The text parts are still as written.
std::vector<Expr*> Parser::parse_string_parts(Tok closer) {
    std::vector<Expr*> parts;
    while (!at(closer)) {
        if (at(Tok::StringContent)) {
            const Token token = take();
            parts.push_back(make<StringLiteral>(token.line, token.text));
        } else if (at(Tok::Variable)) {
            parts.push_back(parse_embedded_variable());
        } else if (at(Tok::DollarBrace)) {
            parts.push_back(parse_dollar_brace());
        } else if (accept(Tok::BraceDollar)) {
            parts.push_back(parse_variable_before({Tok::RightBrace}));
            tokens_.advance();
        } else if (parts.size() == 1 && as_text(parts[0])) {
            if (closer == Tok::Backtick) fail_unexpected({closer});
            if (closer == Tok::DoubleQuote)
                fail_unexpected({Tok::Variable, Tok::DollarBrace, Tok::BraceDollar});
            fail_unexpected({Tok::Variable, Tok::HeredocEnd, Tok::DollarBrace, Tok::BraceDollar});
        } else {
            fail_unexpected();
        }
    }
    return parts;
}

ExprList Parser::finish_string_parts(const std::vector<Expr*>& parts, char quote) {
    ArenaList<const Expr*> finished(arena_);
    for (Expr* part : parts) {
        finished.push_back(part);
        StringLiteral* text = as_text(part);
        if (!text || !has_backslash(text->value)) continue;
        text->value =
            arena_.add_text(unescape_double_quoted(text->value, quote, text->line, script_.warnings));
    }
    return finished.view();
}

void Parser::strip_heredoc_indentation(std::vector<Expr*>& parts, std::string_view indentation) {
    for (Expr* part : parts) {
        StringLiteral* text = as_text(part);
        if (!text) continue;
        const HeredocText written{text->value, text->line, part == parts.front(), part == parts.back()};
        text->value = arena_.add_text(strip_indentation(written, indentation));
    }
}

// $name, $name[offset] or $name->property
Expr* Parser::parse_embedded_variable() {
    Expr* variable = parse_simple_variable();
    if (accept(Tok::LeftBracket)) {
        const Expr* offset = parse_embedded_offset();
        expect(Tok::RightBracket);
        return make<Index>(variable->line, variable, offset);
    }
    if (!at(Tok::Arrow) && !at(Tok::NullsafeArrow)) return variable;
    const bool nullsafe = take().kind == Tok::NullsafeArrow;
    return make_property(variable, parse_member_name(), nullsafe);
}

// A number is an integer only in its plain decimal form; 0x1, 01 and -0 are string keys.
Expr* Parser::parse_embedded_offset() {
    if (at(Tok::Variable)) return parse_simple_variable();
    const uint32_t offset_line = line();
    if (at(Tok::Identifier)) return make<StringLiteral>(offset_line, take().text);
    if (!at(Tok::Minus) && !at(Tok::OffsetNumber)) {
        fail_unexpected({Tok::Minus, Tok::Identifier, Tok::Variable, Tok::OffsetNumber});
    }

    std::string text = accept(Tok::Minus) ? "-" : "";
    text += expect(Tok::OffsetNumber).text;
    int64_t value = 0;
    std::from_chars(text.data(), text.data() + text.size(), value);
    if (std::to_string(value) == text) return make<IntLiteral>(offset_line, value);
    return make<StringLiteral>(offset_line, arena_.add_text(text));
}

// ${name}, ${name[offset]} or ${expression}
Expr* Parser::parse_dollar_brace() {
    tokens_.advance();
    if (!at(Tok::VariableName)) {
        Variable* variable = make_variable(parse_expression());
        variable->dollar_brace = DollarBrace::Expression;
        require(Tok::RightBrace);
        return variable;
    }

    const Token name = take();
    Variable* variable = make_variable(make<StringLiteral>(name.line, name.text));
    variable->dollar_brace = DollarBrace::Name;
    Expr* result = variable;
    if (accept(Tok::LeftBracket)) {
        result = make<Index>(name.line, variable, parse_expression());
        require(Tok::RightBracket);
    }
    expect(Tok::RightBrace);
    return result;
}

} // namespace calf::ast

// The parser's entry point, its token helpers, errors and names.

#include "frontend/parser.h"

#include <fmt/format.h>

#include "frontend/characters.h"

namespace calf {

ParsedScript parse(std::string_view source, LexerOptions options, const char* stack_limit) {
    ParsedScript script{.arena = std::make_unique<Arena>()};
    ast::Parser(source, options, stack_limit, script).parse_script();
    return script;
}

} // namespace calf

namespace calf::ast {

void Parser::parse_script() {
    try {
        tokens_.advance();
        const StmtList statements = parse_statements(Place::Top);
        if (!at(Tok::End)) fail_unexpected({Tok::End});
        script_.statements = statements;
        script_.last_line = line();
    } catch (SyntaxError& error) {
        if (error.offset == SyntaxError::kAtCurrentToken) error.offset = tokens_.offset_of(tokens_.current());
        script_.error = std::move(error);
    }
}

Token Parser::take() {
    const Token token = tokens_.current();
    tokens_.advance();
    return token;
}

bool Parser::accept(Tok wanted) {
    if (!at(wanted)) return false;
    tokens_.advance();
    return true;
}

bool Parser::accept_ampersand() {
    return accept(Tok::AmpersandBeforeVariable) || accept(Tok::Ampersand);
}

Token Parser::expect(Tok wanted) {
    if (!at(wanted)) fail_unexpected({wanted});
    return take();
}

void Parser::require(Tok wanted) {
    if (!accept(wanted)) fail_unexpected();
}

void Parser::expect_list_end(Tok closer) {
    if (!accept(closer)) fail_unexpected({Tok::Comma, closer});
}

void Parser::fail_unexpected(std::initializer_list<Tok> expected) const {
    std::string alternatives;
    for (const Tok token : expected) {
        if (!alternatives.empty()) alternatives += " or ";
        alternatives += describe_expected(token);
    }
    fail_expecting(alternatives);
}

void Parser::fail_expecting(std::string_view expected) const {
    const Token& token = tokens_.current();
    std::string message = "syntax error, unexpected " + describe_unexpected(token);
    if (!expected.empty()) message += fmt::format(", expecting {}", expected);

    // PHP names the line on which the token ends, but for "?>" and a single-quoted string that never closes.
    const bool is_unclosed = token.kind == Tok::StringContent && token.text.starts_with('\'');
    const bool counts_lines = token.kind != Tok::Semicolon && !is_unclosed;
    throw SyntaxError{message, token.line + (counts_lines ? chars::count_line_breaks(token.text) : 0)};
}

void Parser::fail_compile(std::string message) const {
    throw SyntaxError{std::move(message), line(), SyntaxError::Kind::CompileError};
}

void Parser::fail_too_deep() const {
    throw SyntaxError{fmt::format("Code is nested more than {} levels deep", depth_), line()};
}

// Members and named arguments may be called by almost any keyword.
bool Parser::is_identifier(Tok token) {
    return token == Tok::Identifier || (is_keyword(token) && token != Tok::HaltCompiler);
}

bool Parser::is_name(Tok token) {
    return token >= Tok::Identifier && token <= Tok::QualifiedName;
}

std::string_view Parser::parse_identifier() {
    if (!is_identifier(kind())) fail_unexpected();
    const std::string_view text = tokens_.current().text;
    if (text == "<?=") throw SyntaxError{"Cannot use \"<?=\" as an identifier", line()};
    if (!at(Tok::Identifier)) script_.keywords_used_as_names.push_back(text.data());
    tokens_.advance();
    return text;
}

// The name in a "$name" token.
std::string_view Parser::parse_variable_token() {
    return expect(Tok::Variable).text.substr(1);
}

// Takes any token as a name; the caller has checked it.
Name* Parser::parse_name() {
    const Token token = take();
    switch (token.kind) {
    case Tok::FullyQualifiedName:
        return make<Name>(token.line, token.text.substr(1), NameForm::FullyQualified);
    case Tok::RelativeName:
        return make<Name>(token.line, token.text.substr(token.text.find('\\') + 1), NameForm::Relative);
    case Tok::QualifiedName:
        return make<Name>(token.line, token.text, NameForm::Qualified);
    case Tok::Static:
        return make<Name>(token.line, "static", NameForm::Unqualified);
    default:
        return make<Name>(token.line, token.text, NameForm::Unqualified);
    }
}

const Name* Parser::parse_class_name() {
    if (!is_name(kind()) && !at(Tok::Static)) fail_unexpected();
    return parse_name();
}

NameList Parser::parse_class_names(Tok separator) {
    return parse_separated(separator, [this] { return parse_class_name(); });
}

} // namespace calf::ast

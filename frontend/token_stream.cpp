#include "frontend/token_stream.h"

#include <fmt/core.h>

#include <string>
#include <utility>

#include "frontend/literals.h"
#include "frontend/syntax_error.h"

namespace calf {
namespace {

bool is_unterminated_comment(std::string_view text) {
    return text.starts_with("/*") && !text.substr(2).ends_with("*/");
}

void check_well_formed(const Token& token) {
    switch (token.kind) {
    case Tok::Comment:
    case Tok::DocComment:
        if (!is_unterminated_comment(token.text)) return;
        throw SyntaxError{fmt::format("Unterminated comment starting line {}", token.line), token.line};
    case Tok::Integer:
    case Tok::Float:
        if (!is_malformed_octal(token.text)) return;
        throw SyntaxError{"Invalid numeric literal", token.line};
    case Tok::FloatCast:
        if (token.text.find_first_of("rR") == std::string_view::npos) return;
        throw SyntaxError{"The (real) cast has been removed, use (float) instead", token.line};
    default:
        return;
    }
}

} // namespace

const Token& TokenStream::peek(size_t ahead) {
    while (ahead_count_ < ahead) {
        ahead_[ahead_count_++] = read();
    }
    return ahead_[ahead - 1];
}

void TokenStream::advance() {
    previous_line_ = current_.line;
    if (ahead_count_ == 0) {
        current_ = read();
        return;
    }
    current_ = std::exchange(ahead_[0], ahead_[1]);
    --ahead_count_;
}

size_t TokenStream::halt() {
    current_ = {Tok::End, current_.line, {}};
    if (!open_brackets_.empty()) fail_unclosed(current_);
    return lexer_.offset();
}

Token TokenStream::read() {
    Token token;
    do {
        token = lexer_.next();
        check_well_formed(token);
    } while (is_trivia(token.kind));

    switch (token.kind) {
    case Tok::CloseTag:
        token.kind = Tok::Semicolon;
        break;
    case Tok::OpenTagWithEcho:
        token.kind = Tok::Echo;
        break;
    case Tok::LeftParen:
    case Tok::LeftBracket:
    case Tok::LeftBrace:
    case Tok::Attribute:
    case Tok::DollarBrace:
    case Tok::BraceDollar:
        open_brackets_.push_back({token.text.back(), token.line});
        break;
    case Tok::RightParen:
        close_bracket('(', token);
        break;
    case Tok::RightBracket:
        close_bracket('[', token);
        break;
    case Tok::RightBrace:
        close_bracket('{', token);
        break;
    case Tok::End:
        if (!open_brackets_.empty()) fail_unclosed(token);
        break;
    default:
        break;
    }
    return token;
}

void TokenStream::close_bracket(char opener, const Token& closer) {
    if (open_brackets_.empty()) throw SyntaxError{fmt::format("Unmatched '{}'", closer.text), closer.line};
    if (open_brackets_.back().opener != opener) fail_unclosed(closer);
    open_brackets_.pop_back();
}

void TokenStream::fail_unclosed(const Token& found) const {
    const OpenBracket& open = open_brackets_.back();
    std::string message = fmt::format("Unclosed '{}'", open.opener);
    if (open.line != found.line) message += fmt::format(" on line {}", open.line);
    if (found.kind != Tok::End) message += fmt::format(" does not match '{}'", found.text);
    throw SyntaxError{message, found.line};
}

} // namespace calf

#include "frontend/token_stream.h"

#include <fmt/format.h>

#include <string>
#include <utility>

#include "frontend/characters.h"
#include "frontend/literals.h"

namespace calf {
namespace {

bool is_unterminated_comment(std::string_view text) {
    return text.starts_with("/*") && !text.substr(2).ends_with("*/");
}

} // namespace

const Token& TokenStream::peek(size_t ahead) {
    while (ahead_count_ < ahead) {
        read(ahead_[ahead_count_++]);
    }
    return ahead_[ahead - 1];
}

void TokenStream::advance() {
    previous_kind_ = current_.kind;
    previous_line_ = current_.line;
    if (ahead_count_ == 0) {
        read(current_);
        return;
    }
    current_ = std::exchange(ahead_[0], ahead_[1]);
    --ahead_count_;
}

size_t TokenStream::halt() {
    current_ = {Tok::End, current_.line, source_.substr(lexer_.offset(), 0)};
    if (!open_brackets_.empty()) fail_unbalanced(current_);
    return lexer_.offset();
}

void TokenStream::read(Token& token) {
    do {
        token = lexer_.next_after_whitespace();
    } while (!screen(token));
}

// Checks a token, and puts it in the grammar's terms. False if the grammar does not see it.
bool TokenStream::screen(Token& token) {
    switch (token.kind) {
    case Tok::Whitespace:
    case Tok::OpenTag:
        return false;
    case Tok::Comment:
    case Tok::DocComment:
        if (is_unterminated_comment(token.text)) fail_unterminated(token);
        if (token.kind == Tok::DocComment) doc_comment_ = token.text;
        return false;
    case Tok::Integer:
    case Tok::Float:
        if (is_malformed_octal(token.text)) fail(token, "Invalid numeric literal");
        break;
    case Tok::IntCast:
    case Tok::FloatCast:
    case Tok::StringCast:
    case Tok::BoolCast:
        check_cast(token);
        break;
    case Tok::CloseTag:
        token.kind = Tok::Semicolon;
        break;
    case Tok::OpenTagWithEcho:
        token.kind = Tok::Echo;
        break;
    case Tok::RightParen:
        close_bracket('(', token);
        break;
    case Tok::RightBracket:
        close_bracket('[', token);
        break;
    case Tok::RightBrace:
        close_bracket('{', token);
        doc_comment_ = {};
        break;
    case Tok::End:
        if (!open_brackets_.empty()) fail_unbalanced(token);
        break;
    default:
        if (opens_bracket(token.kind)) open_brackets_.push_back({token.text.back(), token.line});
        break;
    }
    return true;
}

void TokenStream::check_cast(const Token& cast) {
    std::string written;
    for (const char c : cast.text) {
        if (!chars::is_blank(c)) written += chars::to_lower(c);
    }
    const std::string_view canonical = spelling_of(cast.kind);
    if (written == canonical) return;
    if (written == "(real)") fail(cast, "The (real) cast has been removed, use (float) instead");
    warnings_.push_back(
        {fmt::format("Non-canonical cast {} is deprecated, use the {} cast instead", written, canonical),
         cast.line, true});
}

void TokenStream::close_bracket(char opener, const Token& closer) {
    if (open_brackets_.empty() || open_brackets_.back().opener != opener) fail_unbalanced(closer);
    open_brackets_.pop_back();
}

void TokenStream::fail(const Token& token, std::string_view message) const {
    throw SyntaxError{.message = std::string(message), .line = token.line, .offset = offset_of(token)};
}

void TokenStream::fail_unterminated(const Token& comment) const {
    fail(comment, fmt::format("Unterminated comment starting line {}", comment.line));
}

void TokenStream::fail_unbalanced(const Token& found) const {
    if (open_brackets_.empty()) fail(found, fmt::format("Unmatched '{}'", found.text));
    const OpenBracket& open = open_brackets_.back();
    std::string message = fmt::format("Unclosed '{}'", open.opener);
    if (open.line != found.line) message += fmt::format(" on line {}", open.line);
    if (found.kind != Tok::End) message += fmt::format(" does not match '{}'", found.text);
    fail(found, message);
}

} // namespace calf

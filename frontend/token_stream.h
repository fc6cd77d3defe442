#pragma once

#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "frontend/lexer.h"
#include "frontend/syntax_error.h"

namespace calf {

// The tokens that the grammar sees, with two of look-ahead. It drops trivia, turns "?>" into ";" and "<?="
// into "echo", and throws SyntaxError at unbalanced brackets and malformed tokens.
class TokenStream {
public:
    TokenStream(std::string_view source, LexerOptions options, std::vector<SyntaxWarning>& warnings)
        : source_(source), lexer_(source, options), warnings_(warnings) {}

    const Token& current() const { return current_; }
    const Token& peek(size_t ahead = 1);
    void advance();

    // Of the token before the current one.
    Tok previous_kind() const { return previous_kind_; }
    uint32_t previous_line() const { return previous_line_; }

    // The last doc comment since a "}" or the last call, as in PHP. Empty if there is none.
    std::string_view take_doc_comment() { return std::exchange(doc_comment_, {}); }

    void restore_doc_comment(std::string_view taken) { doc_comment_ = taken; }

    size_t offset_of(const Token& token) const { return token.text.data() - source_.data(); }

    // Ends the stream after the current token, and gives the offset of the text that stays unread.
    size_t halt();

private:
    struct OpenBracket {
        char opener;
        uint32_t line;
    };

    void read(Token& token);
    bool screen(Token& token);
    void check_cast(const Token& cast);
    void close_bracket(char opener, const Token& closer);
    [[noreturn]] void fail(const Token& token, std::string_view message) const;
    [[noreturn]] void fail_unterminated(const Token& comment) const;
    [[noreturn]] void fail_unbalanced(const Token& found) const;

    std::string_view source_;
    Lexer lexer_;
    std::vector<SyntaxWarning>& warnings_;
    Token current_;
    std::array<Token, 2> ahead_;
    size_t ahead_count_ = 0;
    Tok previous_kind_ = Tok::End;
    uint32_t previous_line_ = 1;
    std::string_view doc_comment_;
    std::vector<OpenBracket> open_brackets_;
};

} // namespace calf

#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "frontend/token.h"

namespace calf {

struct LexerOptions {
    bool starts_in_code = false; // as in eval(), where no opening tag comes first
    bool skips_preamble = false; // a script file may open with a UTF-8 byte-order mark and a "#!" line
    bool short_open_tag = true;
};

// Cuts source text into the tokens of PHP's token_get_all(). It never fails, and the texts of its tokens add
// up to the source. TokenStream and the parser find the errors.
class Lexer {
public:
    explicit Lexer(std::string_view source, LexerOptions options = {});

    // Tok::End, again and again, once the source runs out.
    Token next();
    // The same, but whitespace in code is passed over.
    Token next_after_whitespace();

    // The position just after the last token.
    size_t offset() const { return position_; }
    uint32_t line() const { return line_; }

private:
    enum class Mode : uint8_t {
        Html,
        Code,
        PropertyName, // after "->", where keywords are plain names
        DoubleQuotes,
        Backticks,
        Heredoc,
        Nowdoc,
        VariableName, // after "${" in a string
        Offset,       // after "$name" and before "[" in a string
    };

    // Past the end of the source every character is NUL.
    char at(size_t index) const { return index < source_.size() ? source_[index] : '\0'; }
    char peek(size_t ahead = 0) const { return at(position_ + ahead); }
    std::string_view from(size_t index) const { return source_.substr(std::min(index, source_.size())); }
    bool has_word(size_t index, std::string_view word) const;

    template <typename Predicate>
    size_t skip(size_t index, Predicate matches) const {
        while (index < source_.size() && matches(source_[index])) {
            ++index;
        }
        return index;
    }

    // Each ends the current token; only take_lines() counts the line breaks in it.
    Tok take(size_t length, Tok kind);
    Tok take_until(size_t end, Tok kind);
    Tok take_lines(size_t end, Tok kind);

    void push_mode(Mode mode);
    void pop_mode();
    void skip_preamble();
    void skip_whitespace();
    Tok scan_whitespace();

    Tok scan();
    Tok scan_html();
    size_t open_tag_length(size_t index) const;
    Tok scan_code();
    Tok scan_operator();
    template <Tok kCandidate, Tok... kOthers>
    Tok scan_longest();
    Tok scan_ampersand();
    Tok scan_parenthesis();
    Tok scan_word();
    Tok scan_variable();
    Tok scan_property_name();
    Tok scan_comment();
    bool starts_comment(size_t index) const;
    size_t comment_end(size_t index) const;
    size_t trivia_end(size_t index) const;
    size_t name_end(size_t index) const;
    Tok scan_number();
    size_t digits_end(size_t index, int base) const;
    size_t integer_end(size_t index) const;

    // lexer_strings.cpp
    std::optional<Tok> scan_string_start(size_t index);
    Tok scan_single_quoted(size_t quote);
    Tok scan_double_quoted(size_t quote);
    std::optional<Tok> scan_heredoc_start(size_t index);
    Tok scan_quoted_part(char quote);
    Tok scan_heredoc_part();
    Tok scan_interpolation();
    Tok scan_variable_name();
    Tok scan_offset();
    bool starts_interpolation(size_t index) const;
    size_t quoted_text_end(size_t index, char quote) const;
    std::optional<size_t> heredoc_label_end(size_t line_start) const;

    std::string_view source_;
    size_t position_ = 0;
    size_t token_start_ = 0;
    uint32_t line_ = 1;
    bool short_open_tag_;
    Mode mode_;
    std::vector<Mode> outer_modes_;
    std::vector<std::string_view> heredoc_labels_;
};

} // namespace calf

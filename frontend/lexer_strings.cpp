// The part of the lexer that reads quoted strings, heredocs and what they interpolate.

#include "frontend/characters.h"
#include "frontend/lexer.h"

namespace calf {

using namespace chars;

// The string that starts at `index`, after a "b" prefix.
std::optional<Tok> Lexer::scan_string_start(size_t index) {
    if (at(index) == '\'') return scan_single_quoted(index);
    if (at(index) == '"') return scan_double_quoted(index);
    return scan_heredoc_start(index);
}

Tok Lexer::scan_single_quoted(size_t quote) {
    const size_t plain_end = skip(quote + 1, [](char c) { return c > '\r' && c != '\'' && c != '\\'; });
    if (at(plain_end) == '\'') return take_until(plain_end + 1, Tok::QuotedString);
    for (size_t i = plain_end; i < source_.size(); ++i) {
        if (source_[i] == '\'') return take_lines(i + 1, Tok::QuotedString);
        if (source_[i] == '\\') ++i;
    }
    return take_until(source_.size(), Tok::StringContent);
}

Tok Lexer::scan_double_quoted(size_t quote) {
    const size_t end = quoted_text_end(quote + 1, '"');
    if (at(end) == '"') return take_lines(end + 1, Tok::QuotedString);
    mode_ = Mode::DoubleQuotes;
    return take_until(quote + 1, Tok::DoubleQuote);
}

std::optional<Tok> Lexer::scan_heredoc_start(size_t index) {
    if (!from(index).starts_with("<<<")) return std::nullopt;
    const size_t opener = skip(index + 3, is_blank);
    const char quote = at(opener);
    const size_t quote_length = quote == '\'' || quote == '"' ? 1 : 0;
    const size_t label_start = opener + quote_length;
    if (!is_word_start(at(label_start))) return std::nullopt;

    const size_t label_end = skip(label_start, is_word_part);
    if (quote_length != 0 && at(label_end) != quote) return std::nullopt;
    const size_t line_break = line_break_length(from(label_end + quote_length));
    if (line_break == 0) return std::nullopt;

    heredoc_labels_.push_back(source_.substr(label_start, label_end - label_start));
    mode_ = quote == '\'' ? Mode::Nowdoc : Mode::Heredoc;
    return take_lines(label_end + quote_length + line_break, Tok::HeredocStart);
}

bool Lexer::starts_interpolation(size_t index) const {
    if (at(index) == '$') return is_word_start(at(index + 1)) || at(index + 1) == '{';
    return at(index) == '{' && at(index + 1) == '$';
}

// Where literal text gives way to the closing quote, an interpolation or the end of the source.
size_t Lexer::quoted_text_end(size_t index, char quote) const {
    while (index < source_.size() && source_[index] != quote && !starts_interpolation(index)) {
        index += source_[index] == '\\' ? 2 : 1;
    }
    return std::min(index, source_.size());
}

Tok Lexer::scan_quoted_part(char quote) {
    if (peek() == quote) {
        mode_ = Mode::Code;
        return take(1, static_cast<Tok>(quote));
    }
    if (starts_interpolation(position_)) return scan_interpolation();
    return take_lines(quoted_text_end(position_, quote), Tok::StringContent);
}

// The end of the closing label, if the line holds it. As in PHP, something must follow the label.
std::optional<size_t> Lexer::heredoc_label_end(size_t line_start) const {
    const std::string_view label = heredoc_labels_.back();
    const size_t start = skip(line_start, is_blank);
    const size_t end = start + label.size();
    if (end >= source_.size() || !from(start).starts_with(label) || is_word_part(at(end)))
        return std::nullopt;
    return end;
}

Tok Lexer::scan_heredoc_part() {
    if (is_newline(at(position_ - 1))) {
        if (const std::optional<size_t> end = heredoc_label_end(position_)) {
            heredoc_labels_.pop_back();
            mode_ = Mode::Code;
            return take_until(*end, Tok::HeredocEnd);
        }
    }
    const bool interpolates = mode_ == Mode::Heredoc;
    if (interpolates && starts_interpolation(position_)) return scan_interpolation();

    size_t end = position_;
    while (end < source_.size() && !(interpolates && starts_interpolation(end))) {
        const char c = source_[end++];
        if (is_newline(c) && heredoc_label_end(end)) break;
        if (interpolates && c == '\\' && end < source_.size() && !is_newline(source_[end])) ++end;
    }
    return take_lines(end, Tok::StringContent);
}

Tok Lexer::scan_interpolation() {
    if (peek() == '{') {
        push_mode(Mode::Code);
        return take(1, Tok::BraceDollar);
    }
    if (peek(1) == '{') {
        push_mode(Mode::VariableName);
        return take(2, Tok::DollarBrace);
    }
    const Tok variable = scan_variable();
    const size_t arrow = position_ + (peek() == '?' ? 1 : 0);
    if (peek() == '[') {
        push_mode(Mode::Offset);
    } else if (from(arrow).starts_with("->") && is_word_start(at(arrow + 2))) {
        push_mode(Mode::PropertyName);
    }
    return variable;
}

Tok Lexer::scan_variable_name() {
    mode_ = Mode::Code;
    const size_t end = skip(position_, is_word_part);
    if (is_word_start(peek()) && (at(end) == '[' || at(end) == '}'))
        return take_until(end, Tok::VariableName);
    return scan_code();
}

Tok Lexer::scan_offset() {
    const char c = peek();
    if (is_digit(c)) return take_until(integer_end(position_), Tok::OffsetNumber);
    if (is_word_start(c)) return take_until(skip(position_, is_word_part), Tok::Identifier);
    if (c == '$' && is_word_start(peek(1))) return scan_variable();
    if (c == ']') {
        pop_mode();
        return take(1, Tok::RightBracket);
    }
    if (is_whitespace(c) || c == '\\' || c == '\'' || c == '#') {
        pop_mode();
        return Tok::StringContent; // empty, and there only for the parser to refuse
    }
    return take(1, c > ' ' && c <= '~' ? static_cast<Tok>(c) : Tok::BadCharacter);
}

} // namespace calf

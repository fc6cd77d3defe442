#include "library/standard/ini/lexer.h"

#include <algorithm>

#include "library/standard/strings/text.h"

namespace calf::ini {
namespace {

constexpr std::string_view kBlankBytes = " \t";
constexpr ByteSet kBlanks(kBlankBytes);
constexpr ByteSet kLineBreaks("\r\n");
constexpr ByteSet kLabelEnds("=\n\r\t;&|^$~(){}!\"[]");
constexpr ByteSet kDigits = ByteSet::where(is_digit);
constexpr ByteSet kNameBytes = ByteSet::where([](char byte) { return is_alphanumeric(byte) || byte == '_'; });

// Text for any other word.
Kind keyword_kind(std::string_view word) {
    if (word.empty()) return Kind::Text;
    if (lists_name("true on yes", word)) return Kind::True;
    if (lists_name("false off no none", word)) return Kind::False;
    return equals_ignoring_case(word, "null") ? Kind::Null : Kind::Text;
}

bool is_number(std::string_view word) {
    if (word.starts_with('-')) return word.size() > 1 && kDigits.skip_members(word, 1) == word.size();
    const size_t point = kDigits.skip_members(word);
    if (point == word.size()) return true;
    return word.size() > 1 && word[point] == '.' && kDigits.skip_members(word, point + 1) == word.size();
}

Kind word_kind(std::string_view word) {
    if (is_number(word)) return Kind::Number;
    return !is_digit(word[0]) && kNameBytes.skip_members(word) == word.size() ? Kind::Constant : Kind::Text;
}

} // namespace

Token Lexer::next() {
    if (rest_.empty() && place_ != Place::Value && place_ != Place::RawValue) return {Kind::End};
    switch (place_) {
    case Place::Line:
        return in_line();
    case Place::Value:
        return in_value();
    case Place::RawValue:
        return in_raw_value();
    case Place::Section:
    case Place::RawSection:
        return in_section();
    case Place::Offset:
        return in_offset();
    case Place::Quotes:
        return in_quotes();
    case Place::Variable:
        return in_variable();
    default:
        return in_fallback();
    }
}

Token Lexer::in_line() {
    if (const size_t size = line_end_size()) return take_line_end(size);
    const size_t indent = blanks_from(0);
    if (peek_at(rest_, indent) == '=')
        return take_and_go(Kind::Mark, blanks_from(indent + 1), is_raw_ ? Place::RawValue : Place::Value);
    if (rest_[0] == '[') return take_and_go(Kind::Section, 1, is_raw_ ? Place::RawSection : Place::Section);
    const size_t label_size = kLabelEnds.next_member(rest_);
    if (indent > label_size) {
        rest_.remove_prefix(indent);
        return next();
    }
    if (label_size > 0) return in_key(label_size);
    return rest_[0] == ';' ? Token{Kind::End} : take(Kind::Mark, 1);
}

Token Lexer::in_key(size_t label_size) {
    const std::string_view label = rest_.substr(0, label_size);
    const std::string_view name = without_ends(label, kBlankBytes);
    if (peek_at(rest_, label_size) == '[')
        return {take_and_go(Kind::Offset, blanks_from(label_size + 1), Place::Offset).kind, name};
    const Kind keyword = label[0] == ' ' ? Kind::Text : keyword_kind(name);
    return {take(keyword == Kind::Text ? Kind::Label : keyword, label_size).kind, name};
}

Token Lexer::in_value() {
    if (const size_t size = line_end_size()) return take_line_end(size);
    const char first = peek_at(rest_, 0);
    if (first == '\0' || first == '=')
        return take_and_go(Kind::EndOfLine, first == '=' || rest_.empty() ? 0 : 1, Place::Line);
    if (ByteSet("&|^~!()").contains(first)) return take(Kind::Mark, blanks_from(1));
    Token token = in_text("= \t\n\r;&|^~()!\"'");
    const Kind keyword = token.kind == Kind::Constant ? keyword_kind(token.text) : Kind::Text;
    if (keyword != Kind::Text) token = take(keyword, blanks_from(0));
    return token;
}

Token Lexer::in_raw_value() {
    if (const size_t size = line_end_size()) return take_line_end(size);
    rest_.remove_prefix(blanks_from(0));
    if (peek_at(rest_, 0) == '\0') return take_and_go(Kind::EndOfLine, rest_.empty() ? 0 : 1, Place::Line);
    if (rest_[0] == ';') return {Kind::End};
    const std::string_view line = rest_.substr(0, kLineBreaks.next_member(rest_));
    const size_t comment = line.find(';', line[0] == '"' ? line.rfind('"') : 0);
    std::string_view value = without_ends(line.substr(0, comment), kBlankBytes);
    if (value.size() > 1 && value.starts_with('"') && value.ends_with('"'))
        value = value.substr(1, value.size() - 2);
    rest_.remove_prefix(line.size());
    return {Kind::Raw, value};
}

Token Lexer::in_section() {
    if (rest_[0] == ']') {
        ++line_;
        const size_t end = blanks_from(1);
        return take_and_go(Kind::Mark, end + line_break_size(end), Place::Line);
    }
    if (place_ == Place::Section) return in_text("\n\r;\"']");
    const size_t size = ByteSet("]\r\n").next_member(rest_);
    return size == 0 ? Token{Kind::End} : take(Kind::Raw, size);
}

Token Lexer::in_offset() {
    const size_t end = blanks_from(0);
    if (peek_at(rest_, end) == ']') return take_and_go(Kind::Mark, end + 1, Place::Line);
    return in_text("\n\r;\"']");
}

Token Lexer::in_quotes() {
    if (rest_[0] == '"') return take_and_leave(blanks_from(1));
    if (rest_.starts_with("${")) return take_and_enter(Kind::VariableStart, 2, Place::Variable);
    size_t end = 0;
    while (end < rest_.size() && rest_[end] != '"' && !rest_.substr(end).starts_with("${")) {
        // The quote that ends a line is never escaped, so that "C:\path\" can stand.
        const bool precedes_last_quote =
            peek_at(rest_, end + 1) == '"' && (end + 2 == rest_.size() || line_break_size(end + 2) > 0);
        end += rest_[end] == '\\' && !precedes_last_quote ? 2 : 1;
    }
    const Token token = take(Kind::Quoted, std::min(end, rest_.size()));
    for (size_t at = 0; at < token.text.size(); ++at) {
        if (token.text[at] == '\n' || (token.text[at] == '\r' && peek_at(token.text, at + 1) != '\n'))
            ++line_;
    }
    return token;
}

Token Lexer::in_variable() {
    if (rest_[0] == '}') return take_and_leave(1);
    if (rest_.starts_with(":-")) return take_and_go(Kind::Fallback, 2, Place::Fallback);
    const std::string_view label = rest_.substr(0, kLabelEnds.next_member(rest_));
    if (label.empty()) return {Kind::End};
    const Token token = take(Kind::VariableName, std::min(label.find(":-"), label.size()));
    return {token.kind, without_ends(token.text, kBlankBytes)};
}

Token Lexer::in_fallback() {
    return rest_[0] == '}' ? take_and_leave(1) : in_text("\n\r;\"'}");
}

Token Lexer::in_text(std::string_view stops) {
    if (rest_.starts_with("${")) return take_and_enter(Kind::VariableStart, 2, Place::Variable);
    const size_t blanks = blanks_from(0);
    if (peek_at(rest_, blanks) == '"') return take_and_enter(Kind::Mark, blanks + 1, Place::Quotes);
    if (rest_[0] == '\'' && place_ != Place::Fallback) {
        const size_t end = rest_.find('\'', 1);
        if (end == kNotFound) return {Kind::End};
        return {Kind::Raw, take(Kind::Raw, end + 1).text.substr(1, end - 1)};
    }
    if (const size_t size = text_size(stops)) return take(word_kind(rest_.substr(0, size)), size);
    return blanks > 0 ? take(Kind::Space, blanks) : Token{Kind::End};
}

size_t Lexer::text_size(std::string_view stops) const {
    const bool is_value = place_ == Place::Value;
    size_t end = 0;
    while (end < rest_.size() && stops.find(rest_[end]) == kNotFound && !(is_value && rest_[end] == '\0')) {
        const char next = peek_at(rest_, end + 1);
        if (rest_[end] == '$') {
            if (next == '{' || next == '\0') break;
            end += next == '\\' ? 3 : 2;
        } else {
            end += rest_[end] == '\\' && !is_value ? 2 : 1;
        }
    }
    return std::min(end, rest_.size());
}

Token Lexer::take(Kind kind, size_t size) {
    const std::string_view text = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return {kind, kind == Kind::Mark ? text.substr(kBlanks.skip_members(text)) : text};
}

Token Lexer::take_and_go(Kind kind, size_t size, Place place) {
    place_ = place;
    return take(kind, size);
}

Token Lexer::take_and_enter(Kind kind, size_t size, Place place) {
    outer_places_.push_back(place_);
    return take_and_go(kind, size, place);
}

Token Lexer::take_and_leave(size_t size) {
    place_ = outer_places_.back();
    outer_places_.pop_back();
    return take(Kind::Mark, size);
}

size_t Lexer::blanks_from(size_t at) const {
    return kBlanks.skip_members(rest_, at);
}

size_t Lexer::line_break_size(size_t at) const {
    if (!kLineBreaks.contains(peek_at(rest_, at))) return 0;
    return rest_.substr(at).starts_with("\r\n") ? 2 : 1;
}

size_t Lexer::line_end_size() const {
    size_t end = blanks_from(0);
    if (peek_at(rest_, end) == ';') end = kLineBreaks.next_member(rest_, end);
    return line_break_size(end) == 0 ? 0 : end + line_break_size(end);
}

Token Lexer::take_line_end(size_t size) {
    ++line_;
    return take_and_go(Kind::EndOfLine, size, Place::Line);
}

} // namespace calf::ini

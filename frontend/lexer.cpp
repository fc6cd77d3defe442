#include "frontend/lexer.h"

#include <utility>

#include "frontend/characters.h"
#include "frontend/literals.h"

namespace calf {
namespace {

using namespace chars;

constexpr std::pair<std::string_view, Tok> kCasts[] = {
    {"int", Tok::IntCast},       {"integer", Tok::IntCast},  {"float", Tok::FloatCast},
    {"double", Tok::FloatCast},  {"real", Tok::FloatCast},   {"string", Tok::StringCast},
    {"binary", Tok::StringCast}, {"array", Tok::ArrayCast},  {"object", Tok::ObjectCast},
    {"bool", Tok::BoolCast},     {"boolean", Tok::BoolCast}, {"unset", Tok::UnsetCast},
    {"void", Tok::VoidCast},
};

} // namespace

Lexer::Lexer(std::string_view source, LexerOptions options)
    : source_(source),
      short_open_tag_(options.short_open_tag),
      mode_(options.starts_in_code ? Mode::Code : Mode::Html) {
    if (options.skips_preamble) skip_preamble();
}

Token Lexer::next() {
    token_start_ = position_;
    const uint32_t line = line_;
    const Tok kind = position_ < source_.size() ? scan() : Tok::End;
    return {kind, line, {source_.data() + token_start_, position_ - token_start_}};
}

Token Lexer::next_after_whitespace() {
    if (mode_ == Mode::Code && peek() <= ' ') skip_whitespace();
    return next();
}

void Lexer::skip_whitespace() {
    constexpr std::string_view kIndent = "    ";
    std::string_view rest = from(position_);
    while (!rest.empty() && is_whitespace(rest[0])) {
        const size_t line_break = line_break_length(rest);
        rest.remove_prefix(std::max<size_t>(line_break, 1));
        if (line_break == 0) continue;
        ++line_;
        while (rest.starts_with(kIndent)) {
            rest.remove_prefix(kIndent.size());
        }
    }
    position_ = source_.size() - rest.size();
}

Tok Lexer::scan_whitespace() {
    skip_whitespace();
    return Tok::Whitespace;
}

void Lexer::skip_preamble() {
    position_ = source_.size() - chars::without_byte_order_mark(source_).size();
    if (!from(position_).starts_with("#!")) return;
    const size_t newline = source_.find('\n');
    if (newline == std::string_view::npos) return;
    position_ = newline + 1;
    ++line_;
}

bool Lexer::has_word(size_t index, std::string_view word) const {
    return equal_ignoring_case(from(index).substr(0, word.size()), word);
}

Tok Lexer::take(size_t length, Tok kind) {
    position_ += length;
    return kind;
}

Tok Lexer::take_until(size_t end, Tok kind) {
    position_ = end;
    return kind;
}

Tok Lexer::take_lines(size_t end, Tok kind) {
    line_ += count_line_breaks(source_.substr(token_start_, end - token_start_));
    return take_until(end, kind);
}

void Lexer::push_mode(Mode mode) {
    outer_modes_.push_back(std::exchange(mode_, mode));
}

void Lexer::pop_mode() {
    if (outer_modes_.empty()) return;
    mode_ = outer_modes_.back();
    outer_modes_.pop_back();
}

Tok Lexer::scan() {
    switch (mode_) {
    case Mode::Code:
        break;
    case Mode::Html:
        return scan_html();
    case Mode::PropertyName:
        return scan_property_name();
    case Mode::DoubleQuotes:
        return scan_quoted_part('"');
    case Mode::Backticks:
        return scan_quoted_part('`');
    case Mode::Heredoc:
    case Mode::Nowdoc:
        return scan_heredoc_part();
    case Mode::VariableName:
        return scan_variable_name();
    case Mode::Offset:
        return scan_offset();
    }
    return scan_code();
}

// The length of the opening tag at a "<?", or 0 if it opens none.
size_t Lexer::open_tag_length(size_t index) const {
    if (at(index + 2) == '=') return 3;
    if (has_word(index + 2, "php")) {
        const std::string_view rest = from(index + 5);
        if (rest.empty()) return 5;
        if (is_whitespace(rest[0])) return rest.starts_with("\r\n") ? 7 : 6;
    }
    return short_open_tag_ ? 2 : 0;
}

Tok Lexer::scan_html() {
    size_t tag = source_.find("<?", position_);
    while (tag != std::string_view::npos && open_tag_length(tag) == 0) {
        tag = source_.find("<?", tag + 2);
    }
    if (tag != position_) return take_lines(std::min(tag, source_.size()), Tok::InlineHtml);
    mode_ = Mode::Code;
    return take_lines(tag + open_tag_length(tag), peek(2) == '=' ? Tok::OpenTagWithEcho : Tok::OpenTag);
}

Tok Lexer::scan_code() {
    const char c = peek();
    if (is_word_part(c)) return is_digit(c) ? scan_number() : scan_word();

    switch (c) {
    case ' ':
    case '\t':
    case '\n':
    case '\r':
        return scan_whitespace();
    case '$':
        return is_word_start(peek(1)) ? scan_variable() : take(1, Tok::Dollar);
    case '\'':
        return scan_single_quoted(position_);
    case '"':
        return scan_double_quoted(position_);
    case '`':
        mode_ = Mode::Backticks;
        return take(1, Tok::Backtick);
    case '{':
        push_mode(Mode::Code);
        return take(1, Tok::LeftBrace);
    case '}':
        pop_mode();
        return take(1, Tok::RightBrace);
    case '(':
        return scan_parenthesis();
    case '#':
        return peek(1) == '[' ? take(2, Tok::Attribute) : scan_comment();
    case '\\':
        if (!is_word_start(peek(1))) return take(1, Tok::Backslash);
        return take_until(name_end(position_), Tok::FullyQualifiedName);
    case ')':
    case '[':
    case ']':
    case ',':
    case ';':
    case '~':
    case '@':
        return take(1, static_cast<Tok>(c));
    default:
        return scan_operator();
    }
}

// Takes the first candidate that is spelled here, or else the one character with which they all start.
template <Tok kCandidate, Tok... kOthers>
Tok Lexer::scan_longest() {
    constexpr std::string_view kSpelling = spelling_of(kCandidate);
    static_assert(kSpelling.size() == 2 || kSpelling.size() == 3);
    if (peek(1) == kSpelling[1] && peek(kSpelling.size() - 1) == kSpelling.back()) {
        return take(kSpelling.size(), kCandidate);
    }
    if constexpr (sizeof...(kOthers) > 0) return scan_longest<kOthers...>();
    return take(1, static_cast<Tok>(kSpelling[0]));
}

Tok Lexer::scan_operator() {
    switch (peek()) {
    case '=':
        return scan_longest<Tok::Identical, Tok::Equal, Tok::DoubleArrow>();
    case '!':
        return scan_longest<Tok::NotIdentical, Tok::NotEqual>();
    case '+':
        return scan_longest<Tok::Increment, Tok::PlusAssign>();
    case '*':
        return scan_longest<Tok::PowerAssign, Tok::Power, Tok::StarAssign>();
    case '%':
        return scan_longest<Tok::PercentAssign>();
    case '^':
        return scan_longest<Tok::CaretAssign>();
    case '|':
        return scan_longest<Tok::BooleanOr, Tok::PipeAssign, Tok::PipeInto>();
    case ':':
        return scan_longest<Tok::DoubleColon>();
    case '>':
        return scan_longest<Tok::ShiftRightAssign, Tok::ShiftRight, Tok::GreaterOrEqual>();
    case '&':
        return scan_ampersand();
    case '/':
        return starts_comment(position_) ? scan_comment() : scan_longest<Tok::SlashAssign>();
    case '.':
        return is_digit(peek(1)) ? scan_number() : scan_longest<Tok::Ellipsis, Tok::DotAssign>();
    case '-':
        if (peek(1) == '>') push_mode(Mode::PropertyName);
        return scan_longest<Tok::Arrow, Tok::Decrement, Tok::MinusAssign>();
    case '<':
        if (peek(1) == '>') return take(2, Tok::NotEqual);
        if (const std::optional<Tok> heredoc = scan_heredoc_start(position_)) return *heredoc;
        return scan_longest<Tok::ShiftLeftAssign, Tok::ShiftLeft, Tok::Spaceship, Tok::LessOrEqual>();
    case '?':
        if (peek(1) == '>') {
            mode_ = Mode::Html;
            return take_lines(position_ + 2 + line_break_length(from(position_ + 2)), Tok::CloseTag);
        }
        if (peek(1) == '-' && peek(2) == '>') push_mode(Mode::PropertyName);
        return scan_longest<Tok::NullsafeArrow, Tok::CoalesceAssign, Tok::Coalesce>();
    default:
        return take(1, Tok::BadCharacter);
    }
}

// What follows a lone "&" tells a by-reference parameter from an intersection type.
Tok Lexer::scan_ampersand() {
    if (peek(1) == '&') return take(2, Tok::BooleanAnd);
    if (peek(1) == '=') return take(2, Tok::AmpersandAssign);
    const size_t next = trivia_end(position_ + 1);
    const bool before_variable = at(next) == '$' || from(next).starts_with("...");
    return take(1, before_variable ? Tok::AmpersandBeforeVariable : Tok::Ampersand);
}

Tok Lexer::scan_parenthesis() {
    if (peek(1) == '$' || peek(1) == ')') return take(1, Tok::LeftParen);
    const size_t word_start = skip(position_ + 1, is_blank);
    const size_t word_end = skip(word_start, is_word_start);
    const size_t closer = skip(word_end, is_blank);
    if (word_end > word_start && at(closer) == ')') {
        const std::string_view word = source_.substr(word_start, word_end - word_start);
        for (const auto& [name, kind] : kCasts) {
            if (equal_ignoring_case(word, name)) return take_until(closer + 1, kind);
        }
    }
    return take(1, Tok::LeftParen);
}

// The end of any number of "\word" parts.
size_t Lexer::name_end(size_t index) const {
    while (at(index) == '\\' && is_word_start(at(index + 1))) {
        index = skip(index + 1, is_word_part);
    }
    return index;
}

Tok Lexer::scan_word() {
    const size_t end = skip(position_, is_word_part);
    const std::string_view word = source_.substr(position_, end - position_);
    if (word == "b" || word == "B") {
        if (const std::optional<Tok> binary_string = scan_string_start(end)) return *binary_string;
    }

    const Tok kind = keyword_kind(word);
    if (const size_t qualified_end = name_end(end); qualified_end != end) {
        return take_until(qualified_end, kind == Tok::Namespace ? Tok::RelativeName : Tok::QualifiedName);
    }
    if (kind >= Tok::Private && kind <= Tok::Public && has_word(end, "(set)")) {
        return take_until(end + 5, kind == Tok::Private     ? Tok::PrivateSet
                                   : kind == Tok::Protected ? Tok::ProtectedSet
                                                            : Tok::PublicSet);
    }
    if (kind != Tok::Yield && kind != Tok::Enum) return take_until(end, kind);

    // These two depend on the next word.
    const size_t next = trivia_end(end);
    if (kind == Tok::Yield) {
        const bool delegates = has_word(next, "from") && !is_word_part(at(next + 4));
        return delegates ? take_lines(next + 4, Tok::YieldFrom) : take_until(end, kind);
    }
    const bool declares =
        is_word_start(at(next)) && !has_word(next, "extends") && !has_word(next, "implements");
    return take_until(end, declares ? Tok::Enum : Tok::Identifier);
}

Tok Lexer::scan_variable() {
    return take_until(skip(position_ + 1, is_word_part), Tok::Variable);
}

Tok Lexer::scan_property_name() {
    if (is_word_start(peek())) {
        pop_mode();
        return take_until(skip(position_, is_word_part), Tok::Identifier);
    }
    if (is_whitespace(peek())) return scan_whitespace();
    if (starts_comment(position_) || peek() == '#') return scan_comment();
    if (from(position_).starts_with("->")) return take(2, Tok::Arrow);
    if (from(position_).starts_with("?->")) return take(3, Tok::NullsafeArrow);
    pop_mode();
    return scan();
}

bool Lexer::starts_comment(size_t index) const {
    if (at(index) == '#') return at(index + 1) != '[';
    return at(index) == '/' && (at(index + 1) == '/' || at(index + 1) == '*');
}

size_t Lexer::comment_end(size_t index) const {
    if (at(index) == '/' && at(index + 1) == '*') {
        // Comments hold far fewer slashes than stars.
        size_t slash = source_.find('/', index + 3);
        while (slash != std::string_view::npos && source_[slash - 1] != '*') {
            slash = source_.find('/', slash + 1);
        }
        return slash == std::string_view::npos ? source_.size() : slash + 1;
    }
    for (;; ++index) {
        index = skip(index, [](char c) { return !is_newline(c) && c != '?'; });
        if (at(index) != '?' || at(index + 1) == '>') return index;
    }
}

// The end of any whitespace and comments.
size_t Lexer::trivia_end(size_t index) const {
    index = skip(index, is_whitespace);
    while (starts_comment(index)) {
        index = skip(comment_end(index), is_whitespace);
    }
    return index;
}

Tok Lexer::scan_comment() {
    const bool is_doc = from(position_).starts_with("/**") && is_whitespace(peek(3));
    return take_lines(comment_end(position_), is_doc ? Tok::DocComment : Tok::Comment);
}

// The end of a run of digits, in which single underscores may stand between two digits.
size_t Lexer::digits_end(size_t index, int base) const {
    const auto is_digit_of_base = [base](char c) { return digit_value(c) < base; };
    size_t end = skip(index, is_digit_of_base);
    while (end > index && at(end) == '_' && is_digit_of_base(at(end + 1))) {
        end = skip(end + 1, is_digit_of_base);
    }
    return end;
}

size_t Lexer::integer_end(size_t index) const {
    const int base = prefixed_base(from(index));
    if (base != 0 && digit_value(at(index + 2)) < base) return digits_end(index + 2, base);
    return digits_end(index, 10);
}

Tok Lexer::scan_number() {
    constexpr size_t kDigitsThatAlwaysFit = 18;
    const size_t plain_end = skip(position_, is_digit);
    if (!is_word_part(at(plain_end)) && at(plain_end) != '.' &&
        plain_end - position_ <= kDigitsThatAlwaysFit) {
        return take_until(plain_end, Tok::Integer);
    }

    const size_t whole_end = integer_end(position_);
    size_t end = digits_end(position_, 10);
    if (end == whole_end) {
        if (at(end) == '.') end = digits_end(end + 1, 10);
        const size_t exponent = end + (at(end + 1) == '+' || at(end + 1) == '-' ? 2 : 1);
        if (to_lower(at(end)) == 'e' && is_digit(at(exponent))) end = digits_end(exponent, 10);
        if (end != whole_end) return take_until(end, Tok::Float);
    }
    const bool fits = integer_literal_value(source_.substr(position_, whole_end - position_)).has_value();
    return take_until(whole_end, fits ? Tok::Integer : Tok::Float);
}

} // namespace calf

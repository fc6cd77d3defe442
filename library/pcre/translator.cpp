#include "library/pcre/translator.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "library/pcre/pattern_syntax.h"
#include "library/pcre/pcre.h"
#include "library/standard/strings/text.h"
#include "runtime/errors/errors.h"

// Only the structure of a pattern is translated: groups, alternatives, repeats and anchors. Whatever matches
// one character (a literal, a dot, `\s`, `[[:alpha:]]`, `\p{Lu}`) is run by PCRE2 over the alphabet, and
// becomes the list of what it matched. So the engines cannot disagree on classes or on case folding.
namespace calf::regex {
namespace {

struct Untranslatable {};

// In bytes. A class can spell out much of a large alphabet, and RE2 has no room for such a program anyway.
constexpr size_t kLongestTranslation = size_t{8} << 20;

// What a part of the pattern can match, as far as repeating it is concerned.
enum class Width : uint8_t { MaybeEmpty, NeverEmpty };

struct Repeat {
    std::string_view text; // "*" or "{2,5}", which RE2 spells the same.
    bool allows_none = false;
};

using CodeRange = std::pair<int32_t, int32_t>;

constexpr bool is_one_of(char byte, std::string_view bytes) {
    return bytes.find(byte) != std::string_view::npos;
}

void require(bool condition) {
    if (!condition) throw Untranslatable{};
}

uint32_t option_of_letter(char letter) {
    require(is_one_of(letter, "imnsU"));
    return *options_of_modifier(letter);
}

class Translator {
public:
    Translator(std::string_view expression, uint32_t options, std::string_view alphabet)
        : source_(expression), alphabet_(alphabet), options_(options) {}

    Translation run() {
        alternatives();
        require(at_end());
        return std::move(result_);
    }

private:
    bool at_end() const { return position_ >= source_.size(); }
    char peek(size_t ahead = 0) const {
        return position_ + ahead < source_.size() ? source_[position_ + ahead] : '\0';
    }
    char take() {
        require(!at_end());
        return source_[position_++];
    }
    bool accept(std::string_view text) {
        if (!source_.substr(position_).starts_with(text)) return false;
        position_ += text.size();
        return true;
    }
    void skip_past(char end) {
        while (take() != end) {
        }
    }
    bool has(uint32_t option) const { return (options_ & option) != 0; }
    void emit(std::string_view text) {
        require(result_.expression.size() < kLongestTranslation);
        result_.expression += text;
    }

    void skip_layout() {
        while (has(PCRE2_EXTENDED) && !at_end()) {
            require(is_ascii(peek())); // Some other characters count as white space too.
            if (peek() == '#') {
                position_ = std::min(source_.find('\n', position_), source_.size());
            } else if (is_space(peek())) {
                ++position_;
            } else {
                return;
            }
        }
    }

    Width alternatives() {
        Width width = sequence();
        while (accept("|")) {
            emit("|");
            width = std::min(width, sequence());
        }
        return width;
    }

    Width sequence() {
        Width width = Width::MaybeEmpty;
        for (skip_layout(); !at_end() && peek() != '|' && peek() != ')'; skip_layout()) {
            width = std::max(width, repeated_item());
        }
        return width;
    }

    Width repeated_item() {
        emit("(?:");
        const Width width = item();
        emit(")");
        skip_layout();
        const std::optional<Repeat> repeat = take_repeat();
        if (!repeat) return width;

        // The engines leave a loop whose body matched nothing at different times.
        require(width == Width::NeverEmpty || repeat->text == "?");
        emit(repeat->text);
        skip_layout();
        if (accept("?") != has(PCRE2_UNGREEDY)) emit("?");
        return repeat->allows_none ? Width::MaybeEmpty : width;
    }

    std::optional<Repeat> take_repeat() {
        if (is_one_of(peek(), "*+?")) {
            const std::string_view text = source_.substr(position_++, 1);
            return Repeat{text, text != "+"};
        }
        if (peek() != '{') return std::nullopt;
        if (!is_digit(peek(1))) {
            // `{,2}` and `{ 2 }` are text before PCRE2 10.43, and repeats from then on.
            const size_t next = source_.find_first_not_of(", \t", position_ + 1);
            require(next == std::string_view::npos || !is_digit(source_[next]));
            return std::nullopt;
        }
        const size_t start = position_++;
        const bool allows_none = peek() == '0';
        skip_count();
        if (accept(",")) skip_count();
        require(accept("}"));
        return Repeat{source_.substr(start, position_ - start), allows_none};
    }

    void skip_count() {
        require(peek() != '0' || !is_digit(peek(1))); // RE2 takes a leading zero for literal text.
        while (is_digit(peek())) {
            ++position_;
        }
    }

    Width item() {
        if (accept("(")) return group();
        if (anchor()) return Width::MaybeEmpty;
        const size_t start = position_;
        skip_character();
        emit_class(characters_matching(source_.substr(start, position_ - start)));
        return Width::NeverEmpty;
    }

    Width group() {
        check_native_stack();
        const uint32_t outer_options = options_;
        bool captures = !has(PCRE2_NO_AUTO_CAPTURE);
        if (accept("?P<") || accept("?<")) {
            require(is_alpha(peek()) || peek() == '_');
            skip_past('>');
            captures = true;
        } else if (accept("?")) {
            read_option_letters();
            if (accept(")")) return Width::MaybeEmpty; // The options hold until the enclosing group ends.
            require(accept(":"));
            captures = false;
        }
        emit(captures ? "(" : "(?:");
        const Width width = alternatives();
        require(accept(")"));
        emit(")");
        options_ = outer_options;
        return width;
    }

    void read_option_letters() {
        while (is_alpha(peek())) {
            options_ |= option_of_letter(take());
        }
        if (!accept("-")) return;
        while (is_alpha(peek())) {
            options_ &= ~option_of_letter(take());
        }
    }

    bool anchor() {
        if (accept("^")) {
            result_.has_line_start |= has(PCRE2_MULTILINE);
            emit(has(PCRE2_MULTILINE) ? "(?m:^)" : "\\A");
        } else if (accept("$")) {
            dollar();
        } else if (accept("\\Z")) {
            end_before_final_newline();
        } else if (peek() == '\\' && is_one_of(peek(1), "AzbB")) {
            require(!has(PCRE2_UCP) || is_one_of(peek(1), "Az")); // RE2's words are ASCII.
            emit(source_.substr(position_, 2));
            position_ += 2;
        } else {
            return false;
        }
        return true;
    }

    void dollar() {
        if (has(PCRE2_MULTILINE)) {
            emit("(?m:$)");
        } else if (has(PCRE2_DOLLAR_ENDONLY)) {
            emit("\\z");
        } else {
            end_before_final_newline();
        }
    }

    void end_before_final_newline() {
        skip_layout();
        (at_end() ? result_.has_newline_group : result_.has_inner_dollar) = true;
        emit(at_end() ? "(\\n?)\\z" : "\\z");
    }

    // Passes anything that matches exactly one character.
    void skip_character() {
        // A repeat with nothing to repeat is possessive, a verb, or a repeat of a repeat.
        require(!take_repeat());
        if (accept("[")) {
            skip_class();
        } else if (accept("\\")) {
            skip_escape();
        } else {
            position_ = next_character(source_, position_, has(PCRE2_UTF));
        }
    }

    void skip_class() {
        accept("^");
        accept("]");
        while (!accept("]")) {
            if (accept("[:")) {
                accept("^");
                while (is_lower(peek())) {
                    ++position_;
                }
                require(accept(":]"));
            } else if (take() == '\\') {
                require(!is_one_of(take(), "QEc"));
            }
        }
    }

    void skip_escape() {
        const char letter = take();
        if (is_one_of(letter, "xpP") && accept("{")) {
            skip_past('}');
        } else if (letter == 'p' || letter == 'P') {
            take();
        } else if (letter == 'x' || letter == '0') {
            const std::string_view digits = letter == 'x' ? "0123456789abcdefABCDEF" : "01234567";
            for (int count = 0; count < 2 && is_one_of(peek(), digits); ++count) {
                ++position_;
            }
        } else {
            const bool is_punctuation = is_ascii(letter) && !is_alphanumeric(letter);
            require(is_punctuation || is_one_of(letter, "dDhHsSvVwWaefnrt"));
        }
    }

    std::vector<CodeRange> characters_matching(std::string_view character) const {
        constexpr uint32_t kRelevant = PCRE2_CASELESS | PCRE2_DOTALL | PCRE2_UTF | PCRE2_UCP;
        const Compilation probe = compile(fmt::format("{}++", character), options_ & kRelevant);
        require(probe.code != nullptr);
        const PcreOwner<pcre2_match_data> data(pcre2_match_data_create(1, nullptr));
        const size_t* run = pcre2_get_ovector_pointer(data.get());

        std::vector<CodeRange> ranges;
        for (size_t from = 0;; from = run[1]) {
            const int outcome = pcre2_match(probe.code.get(), code_units(alphabet_), alphabet_.size(), from,
                                            PCRE2_NO_UTF_CHECK, data.get(), nullptr);
            if (outcome == PCRE2_ERROR_NOMATCH) return ranges;
            require(outcome > 0);
            add_characters(ranges, alphabet_.substr(run[0], run[1] - run[0]));
        }
    }

    void add_characters(std::vector<CodeRange>& ranges, std::string_view text) const {
        for (size_t at = 0; at < text.size(); at = next_character(text, at, has(PCRE2_UTF))) {
            int32_t code = code_units(text)[at];
            if (has(PCRE2_UTF)) utf8proc_iterate(code_units(text) + at, -1, &code);
            if (!ranges.empty() && ranges.back().second + 1 == code) {
                ranges.back().second = code;
            } else {
                ranges.emplace_back(code, code);
            }
        }
    }

    void emit_class(const std::vector<CodeRange>& ranges) {
        if (ranges.empty()) {
            emit("\\b\\B"); // Matches nowhere.
            return;
        }
        // The empty group stops RE2 from merging alternatives, which it does wrongly when they start with
        // [Aa] or with a byte above 127.
        emit("(?:)[");
        for (const auto& [first, last] : ranges) {
            emit(fmt::format("\\x{{{:x}}}-\\x{{{:x}}}", first, last));
        }
        emit("]");
    }

    std::string_view source_;
    std::string_view alphabet_;
    uint32_t options_;
    size_t position_ = 0;
    Translation result_;
};

} // namespace

std::optional<Translation> translate(std::string_view expression, uint32_t options,
                                     std::string_view alphabet) {
    try {
        return Translator(expression, options, alphabet).run();
    } catch (const Untranslatable&) {
        return std::nullopt;
    }
}

} // namespace calf::regex

#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/values/heap_vector.h"

namespace calf::ini {

enum class Kind : uint8_t {
    End, // Also at a byte that can start no token.
    EndOfLine,
    Mark, // One byte of punctuation, the first of its text.
    Section,
    Label,
    Offset,
    True,
    False,
    Null,
    Raw,
    Constant,
    Number,
    Text,
    Space,
    Quoted, // With its escapes still in it.
    VariableStart,
    VariableName,
    Fallback,
};

struct Token {
    bool is_mark(char mark) const { return kind == Kind::Mark && text[0] == mark; }

    Kind kind;
    std::string_view text;
};

// Cuts the text of an INI file into tokens. What a token is depends on where it stands.
class Lexer {
public:
    // If `is_raw`, values and the names of sections are taken as they stand.
    Lexer(std::string_view text, bool is_raw) : rest_(text), is_raw_(is_raw) {}

    Token next();
    uint32_t line() const { return line_; }

private:
    enum class Place : uint8_t {
        Line,
        Value,
        RawValue,
        Section,
        RawSection,
        Offset,
        Quotes,
        Variable,
        Fallback
    };

    Token in_line();
    Token in_key(size_t label_size);
    Token in_value();
    Token in_raw_value();
    Token in_section();
    Token in_offset();
    Token in_quotes();
    Token in_variable();
    Token in_fallback();
    // What values, sections, offsets and fallbacks have in common. Text ends at one of `stops`.
    Token in_text(std::string_view stops);
    size_t text_size(std::string_view stops) const;

    Token take(Kind kind, size_t size);
    Token take_and_go(Kind kind, size_t size, Place place);
    Token take_and_enter(Kind kind, size_t size, Place place);
    Token take_and_leave(size_t size);
    size_t blanks_from(size_t at) const;
    size_t line_break_size(size_t at) const;
    // Blanks, perhaps a comment, and a line break. 0 if the text does not go on so.
    size_t line_end_size() const;
    Token take_line_end(size_t size);

    std::string_view rest_;
    bool is_raw_;
    Place place_ = Place::Line;
    HeapVector<Place> outer_places_;
    uint32_t line_ = 1;
};

} // namespace calf::ini

#pragma once

#include <optional>
#include <string_view>

#include "library/date/zone.h"

namespace calf::date {

// Reads the pieces that dates are written with. Each reader moves past what it looked at.
class TextCursor {
public:
    explicit TextCursor(std::string_view text) : text_(text) {}

    size_t position() const { return position_; }
    bool is_at_end() const { return position_ >= text_.size(); }
    std::string_view rest() const { return text_.substr(position_); }
    char peek() const { return is_at_end() ? '\0' : text_[position_]; }
    void advance(size_t count = 1) { position_ = std::min(position_ + count, text_.size()); }
    bool skip_one_of(std::string_view bytes);
    void skip_all_of(std::string_view bytes);
    void skip_to_one_of(std::string_view bytes);
    // Those that do not break a line too.
    void skip_blanks();
    // In any case.
    bool skip_word(std::string_view word);

    // The next run of digits, wherever it starts. Empty if there is none.
    std::string_view digits(size_t most = std::string_view::npos);
    std::optional<int64_t> number(size_t most_digits);
    // With any number of signs. Nothing if there is none, or if it does not fit.
    std::optional<int64_t> signed_number();
    std::string_view letters();
    bool skip_ordinal_suffix();
    // From 1. It may be a name, an abbreviation or a Roman numeral.
    std::optional<int64_t> month();
    // What the next "am" or "p.m." makes of an hour.
    std::optional<int64_t> hour_with_meridian(int64_t hour);
    std::optional<Zone> zone();

private:
    std::string_view take_while(bool (*accepts)(char), size_t most = std::string_view::npos);

    std::string_view text_;
    size_t position_ = 0;
};

// From 0, Sunday, for "Sun", "sundays" and the like.
std::optional<int> weekday_named(std::string_view word);
// The digits that follow a decimal point.
int64_t microseconds_in(std::string_view digits);
// 0 to 69 are this century's years, and 70 to 99 the last one's.
int64_t with_century(int64_t year);

} // namespace calf::date

#include "library/date/text_cursor.h"

#include <algorithm>
#include <charconv>

#include "library/date/calendar.h"
#include "runtime/values/ascii.h"

namespace calf::date {
namespace {

// It stops at the first other byte, and gives 0 if that leaves nothing.
int64_t leading_number(std::string_view text) {
    int64_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

// "2", "02", "230", "2:30", "0230", "023015" or "02:30:15", in seconds.
std::optional<int64_t> offset_in(std::string_view text) {
    const int64_t first = leading_number(text);
    const auto number_at = [text](size_t at) { return leading_number(text.substr(at)); };
    switch (text.size()) {
    case 1:
    case 2:
        return first * 3600;
    case 3:
    case 4:
        if (text[1] == ':') return first * 3600 + number_at(2) * 60;
        if (text.size() == 4 && text[2] == ':') return first * 3600 + number_at(3) * 60;
        return first / 100 * 3600 + first % 100 * 60;
    case 5:
        if (text[2] != ':') return std::nullopt;
        return first * 3600 + number_at(3) * 60;
    case 6:
        return first / 10000 * 3600 + first / 100 % 100 * 60 + first % 100;
    case 8:
        if (text[2] != ':' || text[5] != ':') return std::nullopt;
        return first * 3600 + number_at(3) * 60 + number_at(6);
    default:
        return std::nullopt;
    }
}

bool may_be_in_zone_name(char byte) {
    return is_alpha(byte) || is_digit(byte) || byte == '/' || byte == '_' || byte == '-' || byte == '+';
}

std::optional<Zone> zone_called(std::string_view word) {
    const Abbreviation* abbreviation = word == "UTC" ? nullptr : find_abbreviation(word);
    if (abbreviation != nullptr) return Zone(*abbreviation);
    const ZoneRules* rules = ZoneRules::find(word);
    return rules != nullptr ? std::optional(Zone(*rules)) : std::nullopt;
}

} // namespace

bool TextCursor::skip_one_of(std::string_view bytes) {
    if (is_at_end() || bytes.find(peek()) == std::string_view::npos) return false;
    advance();
    return true;
}

void TextCursor::skip_all_of(std::string_view bytes) {
    position_ = std::min(text_.find_first_not_of(bytes, position_), text_.size());
}

void TextCursor::skip_to_one_of(std::string_view bytes) {
    position_ = std::min(text_.find_first_of(bytes, position_), text_.size());
}

void TextCursor::skip_blanks() {
    do {
        skip_all_of(" \t");
    } while (skip_word("\u00a0") || skip_word("\u202f"));
}

bool TextCursor::skip_word(std::string_view word) {
    if (!equals_ignoring_case(rest().substr(0, word.size()), word)) return false;
    advance(word.size());
    return true;
}

std::string_view TextCursor::take_while(bool (*accepts)(char), size_t most) {
    const size_t start = position_;
    while (position_ - start < most && accepts(peek())) {
        ++position_;
    }
    return text_.substr(start, position_ - start);
}

std::string_view TextCursor::digits(size_t most) {
    skip_to_one_of("0123456789");
    return take_while(is_digit, most);
}

std::optional<int64_t> TextCursor::number(size_t most_digits) {
    const std::string_view found = digits(most_digits);
    return found.empty() ? std::nullopt : std::optional(leading_number(found));
}

std::optional<int64_t> TextCursor::signed_number() {
    skip_to_one_of("0123456789+-");
    const std::string_view signs = take_while([](char byte) { return byte == '+' || byte == '-'; });
    const bool is_negative = std::count(signs.begin(), signs.end(), '-') % 2 == 1;
    const std::string_view found = digits(24);
    uint64_t size = 0;
    if (std::from_chars(found.data(), found.data() + found.size(), size).ec != std::errc())
        return std::nullopt;
    const Wide number = is_negative ? -Wide{size} : Wide{size};
    return number == wrap(number) ? std::optional(wrap(number)) : std::nullopt;
}

std::string_view TextCursor::letters() {
    return take_while(is_alpha);
}

bool TextCursor::skip_ordinal_suffix() {
    return skip_word("st") || skip_word("nd") || skip_word("rd") || skip_word("th");
}

std::optional<int64_t> TextCursor::month() {
    constexpr char kNumerals[][5] = {"i",   "ii",   "iii", "iv", "v",  "vi",
                                     "vii", "viii", "ix",  "x",  "xi", "xii"};
    const std::string_view word = letters();
    if (equals_ignoring_case(word, "sept")) return 9;
    for (int index = 0; index < 12; ++index) {
        for (const std::string_view name :
             {kMonthNames[index], kMonthNames[index].substr(0, 3), std::string_view(kNumerals[index])}) {
            if (equals_ignoring_case(word, name)) return index + 1;
        }
    }
    return std::nullopt;
}

std::optional<int64_t> TextCursor::hour_with_meridian(int64_t hour) {
    skip_to_one_of("AaPp");
    const bool is_afternoon = to_lower(peek()) == 'p';
    advance();
    const bool has_points = skip_one_of(".");
    if (!skip_word("m") || (has_points && !skip_one_of("."))) return std::nullopt;
    return (hour == 12 ? 0 : hour) + (is_afternoon ? 12 : 0);
}

std::optional<Zone> TextCursor::zone() {
    skip_all_of(" \t(");
    if (rest().starts_with("GMT+") || rest().starts_with("GMT-")) advance(3);
    const int sign = peek() == '-' ? -1 : 1;
    std::optional<Zone> found;
    if (!skip_one_of("+-")) {
        found = zone_called(take_while(may_be_in_zone_name));
    } else if (const auto offset =
                   offset_in(take_while([](char byte) { return is_digit(byte) || byte == ':'; }))) {
        found = Zone(sign * static_cast<int>(*offset));
    }
    skip_all_of(")");
    return found;
}

std::optional<int> weekday_named(std::string_view word) {
    constexpr char kShortNames[][7] = {"sun", "mon", "tues", "wednes", "thurs", "fri", "sat"};
    if (equals_ignoring_case(word, "thur")) return 4;
    const bool is_plural = !word.empty() && to_lower(word.back()) == 's';
    const std::string_view singular = word.substr(0, word.size() - (is_plural ? 1 : 0));
    for (int day = 0; day < 7; ++day) {
        if (equals_ignoring_case(singular, kWeekdayNames[day]) ||
            equals_ignoring_case(word, kShortNames[day]) ||
            equals_ignoring_case(word, kWeekdayNames[day].substr(0, 3))) {
            return day;
        }
    }
    return std::nullopt;
}

int64_t microseconds_in(std::string_view digits) {
    std::string padded(digits.substr(0, 6));
    padded.resize(6, '0');
    return leading_number(padded);
}

int64_t with_century(int64_t year) {
    if (year < 0 || year >= 100) return year;
    return year + (year < 70 ? 2000 : 1900);
}

} // namespace calf::date

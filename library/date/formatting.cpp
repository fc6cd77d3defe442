#include "library/date/formatting.h"

#include <string>

#include "runtime/errors/errors.h"
#include "runtime/values/ascii.h"
#include "runtime/values/string_builder.h"

namespace calf::date {
namespace {

int iso_weekday(const Moment& moment) {
    return moment.weekday == 0 ? 7 : moment.weekday;
}

struct IsoWeek {
    int64_t year;
    int number;
};

// A week belongs to the year that has its Thursday.
IsoWeek iso_week(const Moment& moment) {
    const auto days_in = [](int64_t year) { return is_leap_year(year) ? 366 : 365; };
    const int thursday = moment.day_of_year + 4 - iso_weekday(moment);
    if (thursday < 0) return {moment.year - 1, (thursday + days_in(moment.year - 1)) / 7 + 1};
    if (thursday >= days_in(moment.year)) return {moment.year + 1, 1};
    return {moment.year, thursday / 7 + 1};
}

std::string_view ordinal_suffix(int64_t day) {
    constexpr std::string_view kSuffixes[] = {"th", "st", "nd", "rd"};
    return day / 10 == 1 || day % 10 > 3 ? "th" : kSuffixes[day % 10];
}

std::string two_digits(int64_t number) {
    if (number < 0) return std::to_string(number);
    return {static_cast<char>('0' + number / 10), static_cast<char>('0' + number % 10)};
}

std::string full_year(int64_t year, std::string_view plus) {
    return fmt::format("{}{:04}", year < 0 ? "-" : plus, std::abs(year));
}

// The letters whose text is an unpadded number.
std::optional<int64_t> number_for(char letter, const Moment& moment) {
    switch (letter) {
    case 'j':
        return moment.day;
    case 'w':
        return moment.weekday;
    case 'N':
        return iso_weekday(moment);
    case 'z':
        return moment.day_of_year;
    case 'o':
        return iso_week(moment).year;
    case 'n':
        return moment.month;
    case 't':
        return days_in_month(moment.year, moment.month);
    case 'L':
        return is_leap_year(moment.year);
    case 'g':
        return (moment.hour + 11) % 12 + 1;
    case 'G':
        return moment.hour;
    case 'U':
        return moment.timestamp;
    default:
        return std::nullopt;
    }
}

// The letters whose text is two digits.
std::optional<int64_t> padded_number_for(char letter, const Moment& moment) {
    switch (letter) {
    case 'd':
        return moment.day;
    case 'W':
        return iso_week(moment).number;
    case 'm':
        return moment.month;
    case 'y':
        return moment.year % 100;
    case 'h':
        return number_for('g', moment);
    case 'H':
        return moment.hour;
    case 'i':
        return moment.minute;
    case 's':
        return moment.second;
    default:
        return std::nullopt;
    }
}

// The letters whose text is a word.
std::optional<std::string_view> word_for(char letter, const Moment& moment) {
    switch (letter) {
    case 'D':
        return kWeekdayNames[moment.weekday].substr(0, 3);
    case 'l':
        return kWeekdayNames[moment.weekday];
    case 'S':
        return ordinal_suffix(moment.day);
    case 'F':
        return kMonthNames[moment.month - 1];
    case 'M':
        return kMonthNames[moment.month - 1].substr(0, 3);
    case 'a':
        return moment.hour < 12 ? "am" : "pm";
    case 'A':
        return moment.hour < 12 ? "AM" : "PM";
    default:
        return std::nullopt;
    }
}

std::string offset_text(int offset, std::string_view separator) {
    const int minutes = std::abs(offset) / 60;
    return fmt::format("{}{:02}{}{:02}", offset < 0 ? '-' : '+', minutes / 60, separator, minutes % 60);
}

std::optional<std::string> zone_text_for(char letter, const Instant& time) {
    const Zone& zone = time.zone();
    switch (letter) {
    case 'e':
        return zone.name();
    case 'T':
        if (zone.kind() == Zone::kOffset) return "GMT" + offset_text(time.offset(), "");
        return std::string(zone.at(time.timestamp()).abbreviation);
    case 'I':
        return time.is_dst() ? "1" : "0";
    case 'Z':
        return std::to_string(time.offset());
    case 'O':
        return offset_text(time.offset(), "");
    case 'P':
        return offset_text(time.offset(), ":");
    case 'p': {
        const std::string name = *zone_text_for('T', time);
        return name == "UTC" || zone.name() == "UTC" || name == "Z" || name == "GMT+0000"
                   ? "Z"
                   : offset_text(time.offset(), ":");
    }
    default:
        return std::nullopt;
    }
}

std::string text_for(char letter, const Instant& time) {
    const Moment& moment = time.local();
    if (const auto number = padded_number_for(letter, moment)) return two_digits(*number);
    if (const auto number = number_for(letter, moment)) return std::to_string(*number);
    if (const auto word = word_for(letter, moment)) return std::string(*word);
    switch (letter) {
    case 'Y':
        return full_year(moment.year, "");
    case 'X':
        return full_year(moment.year, "+");
    case 'x':
        return full_year(moment.year, moment.year >= 10000 ? "+" : "");
    case 'u':
        return fmt::format("{:06}", time.microsecond());
    case 'v':
        return fmt::format("{:03}", time.microsecond() / 1000);
    case 'B': // Swatch time: thousandths of a day, an hour ahead of UTC.
        return fmt::format(
            "{:03}", (divide_down(time.timestamp(), kSecondsPerDay).remainder + 3600) * 10 / 864 % 1000);
    case 'c':
        return fmt::format("{:04}{}", moment.year, *format_date("-m-d\\TH:i:sP", time));
    case 'r':
        return fmt::format("{} {:04} {}", *format_date("D, d M", time), moment.year,
                           *format_date("H:i:s O", time));
    default:
        return zone_text_for(letter, time).value_or(std::string(1, letter));
    }
}

std::optional<int64_t> interval_field(char letter, const Interval& interval) {
    constexpr std::string_view kLetters = "ymdhisf";
    const size_t index = kLetters.find(to_lower(letter));
    if (index == std::string_view::npos) return std::nullopt;
    const int64_t value = interval.*kIntervalFields[index];
    return index < kLetters.find('s') ? static_cast<int32_t>(value) : value;
}

std::string interval_text_for(char letter, const Interval& interval) {
    if (const std::optional<int64_t> field = interval_field(letter, interval)) {
        if (is_lower(letter)) return std::to_string(*field);
        return fmt::format("{:0{}}", *field, letter == 'F' ? 6 : 2);
    }
    switch (letter) {
    case 'a':
        return interval.total_days ? std::to_string(static_cast<int32_t>(*interval.total_days)) : "(unknown)";
    case 'r':
        return interval.invert != 0 ? "-" : "";
    case 'R':
        return interval.invert != 0 ? "-" : "+";
    case '%':
        return "%";
    default:
        return {'%', letter};
    }
}

} // namespace

StringRef format_date(std::string_view format, const Instant& time) {
    StringBuilder text;
    for (size_t at = 0; at < format.size(); ++at) {
        if (format[at] == '\\') {
            text << (++at < format.size() ? format[at] : '\0');
        } else if (format[at] < 'A') {
            text << format[at];
        } else {
            text << text_for(format[at], time);
        }
    }
    return text.take();
}

StringRef format_interval(std::string_view format, const Interval& interval) {
    StringBuilder text;
    for (size_t at = 0; at < format.size(); ++at) {
        if (format[at] != '%') {
            text << format[at];
        } else if (++at < format.size()) {
            text << interval_text_for(format[at], interval);
        }
    }
    return text.take();
}

} // namespace calf::date

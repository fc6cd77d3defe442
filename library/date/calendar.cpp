#include "library/date/calendar.h"

#include <fmt/format.h>

#include <chrono>
#include <cstdlib>
#include <string>

namespace calf::date {
namespace {

namespace chrono = std::chrono;

constexpr int64_t kSecondsPerDay = 86400;
// The calendar repeats every 400 years, weekdays included. That brings any date within <chrono>'s range.
constexpr int64_t kYearsPerCycle = 400;
constexpr int64_t kDaysPerCycle = 146097;

constexpr std::string_view kWeekdays[] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                          "Thursday", "Friday", "Saturday"};
constexpr std::string_view kMonths[] = {"January",   "February", "March",    "April",
                                        "May",       "June",     "July",     "August",
                                        "September", "October",  "November", "December"};

struct Division {
    int64_t quotient;
    int64_t remainder; // Never negative.
};

Division divide_down(int64_t number, int64_t divisor) {
    const int64_t remainder = number % divisor;
    return remainder < 0 ? Division{number / divisor - 1, remainder + divisor}
                         : Division{number / divisor, remainder};
}

chrono::year year_in_cycle(int64_t year) {
    return chrono::year(static_cast<int>(divide_down(year, kYearsPerCycle).remainder));
}

int iso_weekday(const Moment& moment) {
    return moment.weekday == 0 ? 7 : moment.weekday;
}

struct IsoWeek {
    int64_t year;
    int number;
};

// A week belongs to the year that has its Thursday.
IsoWeek iso_week(const Moment& moment) {
    const auto days_in = [](int64_t year) { return year_in_cycle(year).is_leap() ? 366 : 365; };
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
        return year_in_cycle(moment.year).is_leap();
    case 'g':
        return (moment.hour + 11) % 12 + 1;
    case 'G':
        return moment.hour;
    case 'I':
    case 'Z':
        return 0;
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

// The letters whose text is a word, or is fixed in UTC.
std::optional<std::string_view> word_for(char letter, const Moment& moment, const Zone& zone) {
    switch (letter) {
    case 'D':
        return kWeekdays[moment.weekday].substr(0, 3);
    case 'l':
        return kWeekdays[moment.weekday];
    case 'S':
        return ordinal_suffix(moment.day);
    case 'F':
        return kMonths[moment.month - 1];
    case 'M':
        return kMonths[moment.month - 1].substr(0, 3);
    case 'a':
        return moment.hour < 12 ? "am" : "pm";
    case 'A':
        return moment.hour < 12 ? "AM" : "PM";
    case 'u':
        return "000000";
    case 'v':
        return "000";
    case 'e':
        return zone.name;
    case 'T':
        return zone.abbreviation;
    case 'O':
        return "+0000";
    case 'P':
        return "+00:00";
    case 'p':
        return zone.abbreviation == "UTC" || zone.name == "UTC" ? "Z" : "+00:00";
    default:
        return std::nullopt;
    }
}

std::string text_for(char letter, const Moment& moment, const Zone& zone) {
    if (const auto number = padded_number_for(letter, moment)) return two_digits(*number);
    if (const auto number = number_for(letter, moment)) return std::to_string(*number);
    if (const auto word = word_for(letter, moment, zone)) return std::string(*word);
    switch (letter) {
    case 'Y':
        return full_year(moment.year, "");
    case 'X':
        return full_year(moment.year, "+");
    case 'x':
        return full_year(moment.year, moment.year >= 10000 ? "+" : "");
    case 'B': // Swatch time: thousandths of a day, an hour ahead of UTC.
        return fmt::format(
            "{:03}", (moment.hour * 3600 + moment.minute * 60 + moment.second + 3600) * 10 / 864 % 1000);
    case 'c':
        return fmt::format("{:04}{}", moment.year, format_date("-m-d\\TH:i:sP", moment)->view());
    case 'r':
        return fmt::format("{} {:04} {}", format_date("D, d M", moment)->view(), moment.year,
                           format_date("H:i:s O", moment)->view());
    default:
        return {letter};
    }
}

} // namespace

int64_t current_timestamp() {
    return chrono::system_clock::to_time_t(chrono::system_clock::now());
}

Moment moment_at(int64_t timestamp) {
    const auto [days, seconds] = divide_down(timestamp, kSecondsPerDay);
    const auto [cycles, days_into_cycle] = divide_down(days, kDaysPerCycle);
    const chrono::sys_days day{chrono::days(days_into_cycle)};
    const chrono::year_month_day date(day);

    Moment moment;
    moment.year = static_cast<int>(date.year()) + cycles * kYearsPerCycle;
    moment.month = static_cast<unsigned>(date.month());
    moment.day = static_cast<unsigned>(date.day());
    moment.hour = seconds / 3600;
    moment.minute = seconds / 60 % 60;
    moment.second = seconds % 60;
    moment.timestamp = timestamp;
    moment.weekday = static_cast<int>(chrono::weekday(day).c_encoding());
    moment.day_of_year = static_cast<int>((day - chrono::sys_days(date.year() / 1 / 1)).count());
    return moment;
}

std::optional<int64_t> timestamp_of(const CivilTime& time) {
    __extension__ using Wide = __int128;
    int64_t months = 0;
    if (__builtin_add_overflow(Wide{time.year} * 12, Wide{time.month} - 1, &months)) return std::nullopt;
    const auto [year, month] = divide_down(months, 12);
    const chrono::sys_days first_of_month(year_in_cycle(year) / static_cast<int>(month + 1) / 1);
    const Wide days = Wide{divide_down(year, kYearsPerCycle).quotient} * kDaysPerCycle +
                      first_of_month.time_since_epoch().count() + time.day - 1;
    int64_t timestamp = 0;
    const Wide minutes = (days * 24 + time.hour) * 60 + time.minute;
    if (__builtin_add_overflow(minutes * 60, time.second, &timestamp)) return std::nullopt;
    return timestamp;
}

int days_in_month(int64_t year, int64_t month) {
    return static_cast<int>(unsigned{(year_in_cycle(year) / static_cast<int>(month) / chrono::last).day()});
}

StringRef format_date(std::string_view format, const Moment& moment, const Zone& zone) {
    StringBuilder text;
    for (size_t at = 0; at < format.size(); ++at) {
        if (format[at] == '\\') {
            text << (++at < format.size() ? format[at] : '\0');
        } else if (format[at] < 'A') {
            text << format[at];
        } else {
            text << text_for(format[at], moment, zone);
        }
    }
    return text.take();
}

} // namespace calf::date

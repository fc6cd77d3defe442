#include "library/date/calendar.h"

#include <chrono>

namespace calf::date {
namespace {

namespace chrono = std::chrono;

// The calendar repeats every 400 years, weekdays included. That brings any date within <chrono>'s range.
constexpr int64_t kYearsPerCycle = 400;
constexpr int64_t kDaysPerCycle = 146097;

chrono::year year_in_cycle(int64_t year) {
    return chrono::year(static_cast<int>(divide_down(year, kYearsPerCycle).remainder));
}

} // namespace

Division divide_down(int64_t number, int64_t divisor) {
    const int64_t remainder = number % divisor;
    return remainder < 0 ? Division{number / divisor - 1, remainder + divisor}
                         : Division{number / divisor, remainder};
}

Moment moment_at(int64_t timestamp, int offset) {
    const auto [days, seconds] = divide_down(wrap(Wide{timestamp} + offset), kSecondsPerDay);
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

Wide seconds_of(const CivilTime& time) {
    const auto [more_years, month] = divide_down(wrap(Wide{time.month} - 1), 12);
    const int64_t year = wrap(Wide{time.year} + more_years);
    const chrono::sys_days first_of_month(year_in_cycle(year) / static_cast<int>(month + 1) / 1);
    const Wide days = Wide{divide_down(year, kYearsPerCycle).quotient} * kDaysPerCycle +
                      first_of_month.time_since_epoch().count() + time.day - 1;
    return ((days * 24 + time.hour) * 60 + time.minute) * 60 + time.second;
}

Moment normalized(const CivilTime& time) {
    return moment_at(wrap(seconds_of(time)));
}

bool is_leap_year(int64_t year) {
    return year_in_cycle(year).is_leap();
}

int days_in_month(int64_t year, int64_t month) {
    return static_cast<int>(unsigned{(year_in_cycle(year) / static_cast<int>(month) / chrono::last).day()});
}

bool is_valid_date(int64_t year, int64_t month, int64_t day) {
    return month >= 1 && month <= 12 && day >= 1 && day <= days_in_month(year, month);
}

int64_t days_to_iso_date(int64_t year, int64_t week, int64_t day) {
    const int first_weekday = normalized({year, 1, 1}).weekday;
    const int sunday_before_week_one = first_weekday > 4 ? 7 - first_weekday : -first_weekday;
    return wrap(sunday_before_week_one + (Wide{week} - 1) * 7 + day);
}

} // namespace calf::date

#pragma once

#include <cstdint>
#include <string_view>

// The Gregorian calendar, for every timestamp that an int can hold.
namespace calf::date {

// Sums are made in this, and wrap around when they are narrowed, as PHP's do.
__extension__ using Wide = __int128;

constexpr int64_t wrap(Wide number) {
    return static_cast<int64_t>(number);
}

constexpr void add_to(int64_t& field, Wide amount) {
    field = wrap(field + amount);
}

inline constexpr int64_t kSecondsPerDay = 86400;
inline constexpr int64_t kMicrosecondsPerSecond = 1000000;

inline constexpr std::string_view kWeekdayNames[] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                                     "Thursday", "Friday", "Saturday"};
inline constexpr std::string_view kMonthNames[] = {"January",   "February", "March",    "April",
                                                   "May",       "June",     "July",     "August",
                                                   "September", "October",  "November", "December"};

// A field that is out of range carries into the next.
struct CivilTime {
    int64_t year = 0;
    int64_t month = 0; // From 1.
    int64_t day = 0;   // From 1.
    int64_t hour = 0;
    int64_t minute = 0;
    int64_t second = 0;
};

// Its fields are in range.
struct Moment : CivilTime {
    int64_t timestamp = 0;
    int weekday = 0;     // From 0, Sunday.
    int day_of_year = 0; // From 0.
};

struct Division {
    int64_t quotient;
    int64_t remainder; // Never negative.
};

Division divide_down(int64_t number, int64_t divisor);

// What clocks show that are `offset` seconds ahead of UTC.
Moment moment_at(int64_t timestamp, int offset = 0);
// The timestamp, if `time` is in UTC.
Wide seconds_of(const CivilTime& time);
Moment normalized(const CivilTime& time);
bool is_leap_year(int64_t year);
int days_in_month(int64_t year, int64_t month);
bool is_valid_date(int64_t year, int64_t month, int64_t day);
// How far a day of an ISO week, from 1 for Monday, lies after the first of January.
int64_t days_to_iso_date(int64_t year, int64_t week, int64_t day);

} // namespace calf::date

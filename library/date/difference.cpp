// DateTime::diff().

#include "library/date/instant.h"

namespace calf::date {
namespace {

Wide clock_reading(const Instant& time) {
    return (Wide{time.timestamp()} + time.offset()) * kMicrosecondsPerSecond + time.microsecond();
}

bool share_rules(const Instant& one, const Instant& other) {
    return one.zone().rules() != nullptr && one.zone().rules() == other.zone().rules();
}

int64_t whole_days_between(const Instant& from, const Instant& to) {
    const bool have_fixed_zones = from.zone().rules() == nullptr && to.zone().rules() == nullptr;
    const bool share_clocks = share_rules(from, to) || (have_fixed_zones && from.offset() == to.offset());
    const Wide seconds = share_clocks ? (clock_reading(to) - clock_reading(from)) / kMicrosecondsPerSecond
                                      : Wide{to.timestamp()} - from.timestamp();
    return wrap(seconds / kSecondsPerDay);
}

void carry(int64_t& smaller, int64_t& larger, int64_t radix) {
    const auto [quotient, remainder] = divide_down(smaller, radix);
    smaller = remainder;
    larger += quotient;
}

// Missing days are borrowed from the months next to the date that the difference leads to.
void borrow_from_larger_units(Interval& difference, const Moment& target) {
    carry(difference.microseconds, difference.seconds, kMicrosecondsPerSecond);
    carry(difference.seconds, difference.minutes, 60);
    carry(difference.minutes, difference.hours, 60);
    carry(difference.hours, difference.days, 24);
    const int step = difference.invert != 0 ? 1 : -1;
    for (int64_t month = step > 0 ? target.month : target.month - 1; difference.days < 0; month += step) {
        const auto [years, index] = divide_down(month - 1, 12);
        difference.days += days_in_month(target.year + years, index + 1);
        --difference.months;
    }
    carry(difference.months, difference.years, 12);
}

// `lag` is how many seconds are taken off what the clocks show.
Interval difference_on_clocks(const Instant& from, const Instant& to, int64_t lag, bool is_inverted) {
    const Moment& start = from.local();
    const Moment& end = to.local();
    Interval difference{.years = end.year - start.year,
                        .months = end.month - start.month,
                        .days = end.day - start.day,
                        .hours = end.hour - start.hour,
                        .minutes = end.minute - start.minute,
                        .seconds = end.second - start.second - lag,
                        .microseconds = to.microsecond() - from.microsecond(),
                        .invert = is_inverted ? 1 : 0,
                        .total_days = whole_days_between(from, to)};
    borrow_from_larger_units(difference, is_inverted ? start : end);
    return difference;
}

// Whether the clocks jumped within the hours of the difference, and not within its whole days.
bool has_jump_in_hours(const Instant& from, const Instant& to, int jump) {
    const Wide on_clocks = Wide{to.timestamp()} - from.timestamp() + jump;
    if (from.is_dst()) return on_clocks < kSecondsPerDay;
    const Wide change = to.zone().rules()->last_change(to.timestamp()).value_or(INT64_MIN);
    const Wide day_later = Wide{from.timestamp()} + kSecondsPerDay;
    if (day_later > change && day_later <= change + jump) return false;
    return on_clocks % kSecondsPerDay > to.timestamp() - change;
}

// Whether `to` is in the first pass of an hour that is repeated, which makes its day 25 hours long.
bool ends_before_repeated_hour(const Instant& from, const Instant& to) {
    if (Wide{to.timestamp()} - from.timestamp() < kSecondsPerDay) return false;
    const int64_t probe = wrap(Wide{to.timestamp()} - to.offset());
    const std::optional<int64_t> change = to.zone().rules()->last_change(probe);
    const int overlap = from.offset() - to.zone().at(probe).offset;
    return change && to.timestamp() < *change && to.timestamp() >= *change - overlap;
}

// Within one named zone, days are those of the calendar, however long they were.
Interval difference_in_zone(const Instant& from, const Instant& to, bool is_inverted) {
    const int jump = to.offset() - from.offset();
    if (clock_reading(to) < clock_reading(from)) return difference_on_clocks(from, to, jump, is_inverted);
    Interval difference = difference_on_clocks(from, to, 0, is_inverted);
    if (from.is_dst() != to.is_dst()) {
        if (has_jump_in_hours(from, to, jump)) {
            difference.hours -= jump / 3600;
            difference.minutes -= jump % 3600 / 60;
        }
    } else if (ends_before_repeated_hour(from, to)) {
        --difference.days;
        difference.hours = 24;
    }
    return difference;
}

} // namespace

Interval Instant::until(const Instant& other) const {
    const bool is_inverted = other < *this;
    const Instant& from = is_inverted ? other : *this;
    const Instant& to = is_inverted ? *this : other;
    if (share_rules(from, to)) return difference_in_zone(from, to, is_inverted);
    return difference_on_clocks(from, to, to.offset() - from.offset(), is_inverted);
}

} // namespace calf::date

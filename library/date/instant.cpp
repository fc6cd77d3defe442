#include "library/date/instant.h"

#include <chrono>

namespace calf::date {
namespace {

constexpr int kSunday = 0;
constexpr int kFriday = 5;
constexpr int kSaturday = 6;

void move_to_day_of_month(CivilTime& time, Interval::DayOfMonth day) {
    if (day == Interval::DayOfMonth::Unchanged) return;
    const bool is_last = day == Interval::DayOfMonth::Last;
    add_to(time.month, is_last ? 1 : 0);
    time.day = is_last ? 0 : 1;
}

int days_to_weekday(int today, int wanted, const Interval& shift) {
    if (shift.weekday_search == Interval::WeekdaySearch::InSameWeek) {
        const auto from_monday = [](int weekday) { return weekday == kSunday ? 7 : weekday; };
        return from_monday(wanted) - from_monday(today);
    }
    if (wanted < 0) return -wanted - today - 7;
    const bool counts_today = shift.days < 0 || shift.weekday_search == Interval::WeekdaySearch::FromToday;
    return wanted > today || (wanted == today && counts_today) ? wanted - today : wanted - today + 7;
}

// A weekend counts as the Friday before it on the way forward, and else as the Monday after it.
Wide days_to_business_day(int today, int64_t count) {
    int start = today;
    if (today == kSaturday) start = count > 0 ? kFriday : 8;
    if (today == kSunday) start = count > 0 ? -2 : 1;
    const int since_monday = (start + 6) % 7;
    const auto [weeks, rest] = divide_down(wrap(Wide{count} + since_monday), 5);
    return Wide{weeks} * 7 + rest - since_monday + start - today;
}

CivilTime shift_calendar(CivilTime time, Interval shift) {
    using Special = Interval::Special;
    if (shift.special == Special::WeekdayOfMonth || shift.special == Special::LastWeekdayOfMonth) {
        time.day = 1;
        add_to(time.month, Wide{shift.months} + (shift.special == Special::LastWeekdayOfMonth ? 1 : 0));
        shift.months = 0;
    }
    move_to_day_of_month(time, shift.day_of_month);
    Moment moment = normalized(time);
    if (shift.weekday) {
        moment.day += days_to_weekday(moment.weekday, *shift.weekday, shift);
        moment = normalized(moment);
    }
    add_to(moment.year, shift.years);
    add_to(moment.month, shift.months);
    add_to(moment.day, shift.days);
    move_to_day_of_month(moment, shift.day_of_month);
    if (shift.special == Special::BusinessDays) {
        moment = normalized(moment);
        add_to(moment.day, days_to_business_day(moment.weekday, shift.business_days));
    }
    return moment;
}

Wide seconds_in(const Interval& shift) {
    return (Wide{shift.hours} * 60 + shift.minutes) * 60 + shift.seconds;
}

} // namespace

Instant::Instant(int64_t timestamp, int64_t microsecond, const Zone& zone) : zone_(zone) {
    const auto [carry, fraction] = divide_down(microsecond, kMicrosecondsPerSecond);
    add_to(timestamp, carry);
    const ClockSetting setting = zone.at(timestamp);
    local_ = moment_at(timestamp, setting.offset);
    microsecond_ = fraction;
    offset_ = setting.offset;
    is_dst_ = setting.is_dst;
}

Instant Instant::now(const Zone& zone) {
    const auto since_epoch = std::chrono::system_clock::now().time_since_epoch();
    return {0, std::chrono::duration_cast<std::chrono::microseconds>(since_epoch).count(), zone};
}

Instant Instant::from_local(const CivilTime& local, int64_t microsecond, const Zone& zone,
                            const Interval& shift, std::optional<bool> prefers_dst) {
    const auto [carry, fraction] =
        divide_down(wrap(Wide{microsecond} + shift.microseconds), kMicrosecondsPerSecond);
    const Wide reading = seconds_of(shift_calendar(local, shift)) + seconds_in(shift) + carry;
    return {zone.timestamp_of(wrap(reading), prefers_dst), fraction, zone};
}

Instant Instant::plus(const Interval& interval, int sign) const {
    if (sign > 0 && interval.follows_week()) return shifted(interval);
    Interval shift;
    for (const auto field : kIntervalFields) {
        shift.*field = wrap(Wide{interval.*field} * (interval.invert != 0 ? -sign : sign));
    }
    if (!interval.counts_elapsed_time) return shifted(shift);
    const bool moves_calendar = shift.years != 0 || shift.months != 0 || shift.days != 0;
    const Instant day = moves_calendar ? shifted({shift.years, shift.months, shift.days}) : *this;
    return {wrap(day.timestamp() + seconds_in(shift)), wrap(Wide{microsecond_} + shift.microseconds), zone_};
}

} // namespace calf::date

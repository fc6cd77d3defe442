#pragma once

#include <compare>
#include <optional>

#include "library/date/calendar.h"
#include "library/date/zone.h"

namespace calf::date {

// What a DateInterval holds, and what the relative words of a date string add up to.
struct Interval {
    // Whether "monday" on a Monday is a week later or the same day, or always the Monday of that week.
    enum class WeekdaySearch : uint8_t { AfterToday, FromToday, InSameWeek };
    enum class DayOfMonth : uint8_t { Unchanged, First, Last };
    // "3 weekdays", "second friday of" and "last friday of".
    enum class Special : uint8_t { None, BusinessDays, WeekdayOfMonth, LastWeekdayOfMonth };

    bool follows_week() const { return weekday || special != Special::None; }

    int64_t years = 0;
    int64_t months = 0;
    int64_t days = 0;
    int64_t hours = 0;
    int64_t minutes = 0;
    int64_t seconds = 0;
    int64_t microseconds = 0;
    int64_t invert = 0;
    std::optional<int64_t> total_days; // Only a difference has it.
    // Whether hours and smaller units are time that passes, or else steps of a clock that may be reset.
    bool counts_elapsed_time = false;

    std::optional<int> weekday; // From 0, Sunday. It is negative after "ago".
    WeekdaySearch weekday_search = WeekdaySearch::AfterToday;
    DayOfMonth day_of_month = DayOfMonth::Unchanged;
    Special special = Special::None;
    int64_t business_days = 0;
};

inline constexpr int64_t Interval::*kIntervalFields[] = {
    &Interval::years,   &Interval::months,  &Interval::days,        &Interval::hours,
    &Interval::minutes, &Interval::seconds, &Interval::microseconds};

// A point in time, to the microsecond, as it is seen in a zone.
class Instant {
public:
    Instant(int64_t timestamp, int64_t microsecond, const Zone& zone);
    static Instant now(const Zone& zone);
    // When the zone's clocks show `local` plus `shift`. See Zone::timestamp_of().
    static Instant from_local(const CivilTime& local, int64_t microsecond, const Zone& zone,
                              const Interval& shift = {}, std::optional<bool> prefers_dst = std::nullopt);

    int64_t timestamp() const { return local_.timestamp; }
    int64_t microsecond() const { return microsecond_; }
    const Zone& zone() const { return zone_; }
    const Moment& local() const { return local_; }
    int offset() const { return offset_; }
    bool is_dst() const { return is_dst_; }

    // Another reading of the same clocks. Of two equal ones, that with the same offset is meant.
    Instant with_local(const CivilTime& local, int64_t microsecond) const {
        return from_local(local, microsecond, zone_, {}, is_dst_);
    }
    // Ignores `invert` and `counts_elapsed_time`.
    Instant shifted(const Interval& shift) const {
        return from_local(local_, microsecond_, zone_, shift, is_dst_);
    }
    // `sign` is 1 to add and -1 to subtract.
    Instant plus(const Interval& interval, int sign) const;
    Interval until(const Instant& other) const;

    std::strong_ordering operator<=>(const Instant& other) const {
        return std::pair(timestamp(), microsecond_) <=> std::pair(other.timestamp(), other.microsecond_);
    }

private:
    Zone zone_;
    Moment local_;
    int64_t microsecond_;
    int offset_;
    bool is_dst_;
};

} // namespace calf::date

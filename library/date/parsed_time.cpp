#include "library/date/parsed_time.h"

#include <fmt/format.h>

namespace calf::date {

void Complaints::add(std::string_view text, size_t position, std::string_view message) {
    constexpr size_t kMostKept = 4096;
    if (++count <= kMostKept)
        entries.push_back({position, position < text.size() ? text[position] : '\0', message});
}

CivilTime ParsedTime::over(const CivilTime& base) const {
    return {year.value_or(base.year), month.value_or(base.month),   day.value_or(base.day),
            hour.value_or(base.hour), minute.value_or(base.minute), second.value_or(base.second)};
}

Instant ParsedTime::resolve(const Instant& now) const {
    const bool has_field = year || month || day || hour || minute || second;
    CivilTime local = over(now.local());
    int64_t fraction = microsecond.value_or(has_field ? 0 : now.microsecond());
    if (starts_at_midnight) local.hour = local.minute = local.second = fraction = 0;
    return Instant::from_local(local, fraction, zone.value_or(now.zone()), shift.value_or(Interval()));
}

Instant ParsedTime::applied_to(const Instant& time) const {
    const CivilTime local = over(time.local());
    const int64_t fraction = microsecond.value_or(time.microsecond());
    // This is how "@86400" is parsed.
    const bool is_timestamp = year == 1970 && month == 1 && day == 1 && hour == 0 && minute == 0 &&
                              second == 0 && fraction == 0 && zone && zone->at(0).offset == 0;
    const Zone chosen = is_timestamp ? Zone() : time.zone();
    return Instant::from_local(local, fraction, chosen, shift.value_or(Interval()), time.is_dst());
}

std::string ParsedTime::place_of_error() const {
    const Complaints::Entry& first = errors.entries.front();
    return fmt::format("at position {} ({})", first.position, first.byte == '\0' ? ' ' : first.byte);
}

} // namespace calf::date

#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "library/date/instant.h"

namespace calf::date {

inline constexpr std::string_view kUnknownZone = "The timezone could not be found in the database";

// The warnings or the errors of one parse. All are counted, and the first many are kept.
struct Complaints {
    struct Entry {
        size_t position;
        char byte;
        std::string_view message;
    };

    void add(std::string_view text, size_t position, std::string_view message);

    std::vector<Entry> entries;
    size_t count = 0;
};

// What a string says of a time, which may leave any of it open.
struct ParsedTime {
    using Field = std::optional<int64_t>;

    bool has_failed() const { return errors.count != 0; }
    void set_midnight() { hour = minute = second = microsecond = 0; }
    // The fields that are given, and the others from `base`.
    CivilTime over(const CivilTime& base) const;
    // Takes what is left open from `now`.
    Instant resolve(const Instant& now) const;
    // As DateTime::modify(), which keeps the zone, and the time of day unless one is given.
    Instant applied_to(const Instant& time) const;
    // "at position 4 (t)", for the first error.
    std::string place_of_error() const;

    Field year;
    Field month;
    Field day;
    Field hour;
    Field minute;
    Field second;
    Field microsecond;
    std::optional<Zone> zone;
    std::optional<Interval> shift;
    bool has_date = false;
    bool has_time = false;
    bool names_zone = false;         // Even if it is unknown.
    bool starts_at_midnight = false; // A date with no time of day does, in a free text.
    Complaints warnings;
    Complaints errors;
};

// As strtotime().
ParsedTime parse_free_text(std::string_view text);
// As DateTime::createFromFormat().
ParsedTime parse_with_format(std::string_view format, std::string_view text);

// "R4/2012-07-01T00:00:00Z/P7D", or any of its parts.
struct IsoInterval {
    std::optional<Instant> start;
    std::optional<Instant> end;
    std::optional<Interval> duration;
    int64_t recurrences = 0;
};

std::optional<IsoInterval> parse_iso_interval(std::string_view text);

} // namespace calf::date

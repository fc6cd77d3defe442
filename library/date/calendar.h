#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "runtime/values/string.h"

// The Gregorian calendar in UTC, for every timestamp that an int can hold.
namespace calf::date {

// The fields may be out of range only on the way into timestamp_of().
struct CivilTime {
    int64_t year = 0;
    int64_t month = 0; // From 1.
    int64_t day = 0;   // From 1.
    int64_t hour = 0;
    int64_t minute = 0;
    int64_t second = 0;
};

struct Moment : CivilTime {
    int64_t timestamp = 0;
    int weekday = 0;     // From 0, Sunday.
    int day_of_year = 0; // From 0.
};

// One of the names of UTC.
struct Zone {
    std::string_view name = "UTC";
    std::string_view abbreviation = "UTC";
};

int64_t current_timestamp();
Moment moment_at(int64_t timestamp);
// A field that is out of range carries into the next. Nothing if the result does not fit.
std::optional<int64_t> timestamp_of(const CivilTime& time);
int days_in_month(int64_t year, int64_t month);

// As date().
StringRef format_date(std::string_view format, const Moment& moment, const Zone& zone = {});

} // namespace calf::date

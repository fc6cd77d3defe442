#pragma once

#include <string_view>

#include "library/date/instant.h"
#include "runtime/values/string.h"

namespace calf::date {

// As date().
StringRef format_date(std::string_view format, const Instant& time);
// As DateInterval::format().
StringRef format_interval(std::string_view format, const Interval& interval);

} // namespace calf::date

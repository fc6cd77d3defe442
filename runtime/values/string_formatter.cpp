// <fmt/core.h> only declares the formatter that a String's builds on. Defining it once here spares every
// other file the much larger <fmt/format.h>.

#include <fmt/format.h>

template fmt::appender fmt::formatter<fmt::string_view>::format(const fmt::string_view&,
                                                                fmt::format_context&) const;

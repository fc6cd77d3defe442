// What <fmt/format.h> only declares. Debian has no static libfmt, and the shared one would load the shared
// libstdc++, which doubles the time that calf takes to start.

// No format here asks for a locale, and this keeps the standard library's out of the executable.
#define FMT_STATIC_THOUSANDS_SEPARATOR ','
#include <fmt/format-inl.h>

template fmt::detail::thousands_sep_result<char> fmt::detail::thousands_sep_impl<char>(locale_ref);
template char fmt::detail::decimal_point_impl<char>(locale_ref);

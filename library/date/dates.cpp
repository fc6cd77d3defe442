#include <optional>
#include <string>
#include <string_view>

#include "library/date/calendar.h"
#include "library/library.h"
#include "runtime/binding/library.h"
#include "runtime/model/runtime.h"
#include "runtime/settings/time_zones.h"

namespace calf::date {
namespace {

using namespace std::string_view_literals;
using OptionalInt = std::optional<int64_t>;

struct DateState {
    std::optional<std::string> zone; // As the script spelled it.
};

std::string default_zone() {
    const std::optional<std::string>& chosen = runtime().state<DateState>().zone;
    return chosen ? *chosen : *runtime().settings.get("date.timezone");
}

Moment moment_or_now(OptionalInt timestamp) {
    return moment_at(timestamp ? *timestamp : current_timestamp());
}

StringRef date(std::string_view format, OptionalInt timestamp) {
    const std::string zone = default_zone();
    return format_date(format, moment_or_now(timestamp), {zone, *abbreviation_of_zone(zone)});
}

StringRef gmdate(std::string_view format, OptionalInt timestamp) {
    return format_date(format, moment_or_now(timestamp), {"UTC", "GMT"});
}

ArrayRef getdate(OptionalInt timestamp) {
    const Moment moment = moment_or_now(timestamp);
    ArrayRef parts = Array::make_hash();
    parts->set("seconds", moment.second);
    parts->set("minutes", moment.minute);
    parts->set("hours", moment.hour);
    parts->set("mday", moment.day);
    parts->set("wday", moment.weekday);
    parts->set("mon", moment.month);
    parts->set("year", moment.year);
    parts->set("yday", moment.day_of_year);
    parts->set("weekday", format_date("l", moment));
    parts->set("month", format_date("F", moment));
    parts->append(moment.timestamp);
    return parts;
}

// 0 to 69 are this century's years, and 70 to 100 count from 1900.
int64_t expand_year(int64_t year) {
    if (year < 0 || year > 100) return year;
    return year + (year < 70 ? 2000 : 1900);
}

OrFalse<int64_t> make_time(int64_t hour, OptionalInt minute, OptionalInt second, OptionalInt month,
                           OptionalInt day, OptionalInt year) {
    const Moment now = moment_at(current_timestamp());
    const OptionalInt timestamp = timestamp_of({
        .year = expand_year(year.value_or(now.year)),
        .month = month.value_or(now.month),
        .day = day.value_or(now.day),
        .hour = hour,
        .minute = minute.value_or(now.minute),
        .second = second.value_or(now.second),
    });
    if (timestamp) return *timestamp;
    function_warning("Epoch doesn't fit in a PHP integer");
    return std::nullopt;
}

bool checkdate(int64_t month, int64_t day, int64_t year) {
    constexpr int64_t kLastYear = 32767;
    if (year < 1 || year > kLastYear || month < 1 || month > 12) return false;
    return day >= 1 && day <= days_in_month(year, month);
}

bool set_default_zone(std::string_view name) {
    if (abbreviation_of_zone(name)) {
        runtime().state<DateState>().zone = name;
        return true;
    }
    notice("date_default_timezone_set(): Timezone ID '{}' is invalid", name);
    return false;
}

constexpr Builtin kDatesFunctions[] = {
    builtin<current_timestamp>("time(): int"),
    builtin<date>("date(string $format, ?int $timestamp = null): string"),
    builtin<gmdate>("gmdate(string $format, ?int $timestamp = null): string"),
    builtin<getdate>("getdate(?int $timestamp = null): array"),
    builtin<make_time>("mktime(int $hour, ?int $minute = null, ?int $second = null, ?int $month = null, "
                       "?int $day = null, ?int $year = null): int|false"),
    builtin<make_time>("gmmktime(int $hour, ?int $minute = null, ?int $second = null, ?int $month = null, "
                       "?int $day = null, ?int $year = null): int|false"),
    builtin<checkdate>("checkdate(int $month, int $day, int $year): bool"),
    builtin<set_default_zone>("date_default_timezone_set(string $timezoneId): bool"),
    builtin<default_zone>("date_default_timezone_get(): string"),
};

constexpr BuiltinConstant kDatesConstants[] = {
    {"DATE_ATOM", R"(Y-m-d\TH:i:sP)"sv},
    {"DATE_COOKIE", "l, d-M-Y H:i:s T"sv},
    {"DATE_ISO8601", R"(Y-m-d\TH:i:sO)"sv},
    {"DATE_ISO8601_EXPANDED", R"(X-m-d\TH:i:sP)"sv},
    {"DATE_RFC822", "D, d M y H:i:s O"sv},
    {"DATE_RFC850", "l, d-M-y H:i:s T"sv},
    {"DATE_RFC1036", "D, d M y H:i:s O"sv},
    {"DATE_RFC1123", "D, d M Y H:i:s O"sv},
    {"DATE_RFC7231", R"(D, d M Y H:i:s \G\M\T)"sv,
     "#[Deprecated(since: '8.5', message: 'as this format ignores the associated timezone and always uses "
     "GMT')]"},
    {"DATE_RFC2822", "D, d M Y H:i:s O"sv},
    {"DATE_RFC3339", R"(Y-m-d\TH:i:sP)"sv},
    {"DATE_RFC3339_EXTENDED", R"(Y-m-d\TH:i:s.vP)"sv},
    {"DATE_RSS", "D, d M Y H:i:s O"sv},
    {"DATE_W3C", R"(Y-m-d\TH:i:sP)"sv},
};

} // namespace

} // namespace calf::date

void calf::add_date_builtins(Library& library) {
    library.add("date", date::kDatesFunctions);
    library.add(date::kDatesConstants);
}

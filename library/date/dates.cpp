// The functions that work on timestamps.

#include <chrono>
#include <ctime>
#include <optional>
#include <string>
#include <string_view>

#include "library/date/formatting.h"
#include "library/date/objects.h"
#include "library/date/text_cursor.h"
#include "library/library.h"
#include "runtime/operations/conversions.h"
#include "runtime/support/locale_scope.h"

namespace calf::date {
namespace {

using namespace std::string_view_literals;
using OptionalInt = std::optional<int64_t>;

int64_t current_timestamp() {
    return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
}

Instant time_in(const Zone& zone, OptionalInt timestamp) {
    return {timestamp ? *timestamp : current_timestamp(), 0, zone};
}

Instant local_time(OptionalInt timestamp) {
    return time_in(Zone::current_default(), timestamp);
}

// gmdate() calls its zone "UTC" and abbreviates that as "GMT".
Instant greenwich_time(OptionalInt timestamp) {
    return time_in(Zone(ZoneRules::greenwich()), timestamp);
}

StringRef date(std::string_view format, OptionalInt timestamp) {
    return format_date(format, local_time(timestamp));
}

StringRef gmdate(std::string_view format, OptionalInt timestamp) {
    return format_date(format, greenwich_time(timestamp));
}

OrFalse<int64_t> idate(std::string_view format, OptionalInt timestamp) {
    if (format.size() != 1) {
        function_warning("idate format is one char");
    } else if ("BdjhgHGiILmnNsStUwWyYzZo"sv.find(format) == std::string_view::npos || format == "S") {
        function_warning("Unrecognized date format token");
    } else {
        return static_cast<int32_t>(to_int(date(format, timestamp)));
    }
    return std::nullopt;
}

ArrayRef getdate(OptionalInt timestamp) {
    const Moment moment = local_time(timestamp).local();
    ArrayRef parts = Array::make_hash();
    parts->set("seconds", moment.second);
    parts->set("minutes", moment.minute);
    parts->set("hours", moment.hour);
    parts->set("mday", moment.day);
    parts->set("wday", moment.weekday);
    parts->set("mon", moment.month);
    parts->set("year", moment.year);
    parts->set("yday", moment.day_of_year);
    parts->set("weekday", kWeekdayNames[moment.weekday]);
    parts->set("month", kMonthNames[moment.month - 1]);
    parts->append(moment.timestamp);
    return parts;
}

ArrayRef localtime(OptionalInt timestamp, bool is_associative) {
    const Instant time = local_time(timestamp);
    const Moment& moment = time.local();
    const std::pair<std::string_view, int64_t> fields[] = {
        {"tm_sec", moment.second},   {"tm_min", moment.minute},       {"tm_hour", moment.hour},
        {"tm_mday", moment.day},     {"tm_mon", moment.month - 1},    {"tm_year", moment.year - 1900},
        {"tm_wday", moment.weekday}, {"tm_yday", moment.day_of_year}, {"tm_isdst", time.is_dst()},
    };
    ArrayRef parts = Array::make();
    for (const auto& [name, value] : fields) {
        if (is_associative) {
            parts->set(name, value);
        } else {
            parts->append(value);
        }
    }
    return parts;
}

constexpr size_t kLongestStrftime = 8192; // PHP gives up there too.

template <Instant (*TimeAt)(OptionalInt)>
OrFalse<StringRef> format_as_c(const String& format, OptionalInt timestamp) {
    const Instant time = TimeAt(timestamp);
    const Moment& moment = time.local();
    const std::string abbreviation(time.zone().at(time.timestamp()).abbreviation);
    const auto narrow = [](int64_t field) { return static_cast<int>(field); };
    const std::tm fields = {narrow(moment.second), narrow(moment.minute),    narrow(moment.hour),
                            narrow(moment.day),    narrow(moment.month - 1), narrow(moment.year - 1900),
                            moment.weekday,        moment.day_of_year,       time.is_dst(),
                            time.offset(),         abbreviation.c_str()};
    std::string text(kLongestStrftime, '\0');
    text.resize(strftime_l(text.data(), text.size(), format.c_str(), &fields, c_locale()));
    if (text.empty()) return std::nullopt;
    return String::make(text);
}

template <Instant (*TimeAt)(OptionalInt)>
int64_t make_timestamp(int64_t hour, OptionalInt minute, OptionalInt second, OptionalInt month,
                       OptionalInt day, OptionalInt year) {
    const Instant now = TimeAt(std::nullopt);
    if (year) year = *year == 100 ? 2000 : with_century(*year);
    const CivilTime local = ParsedTime{year, month, day, hour, minute, second}.over(now.local());
    return Instant::from_local(local, 0, now.zone()).timestamp();
}

OrFalse<int64_t> strtotime(std::string_view text, OptionalInt base) {
    const ParsedTime parsed = parse_free_text(text);
    if (parsed.has_failed()) return std::nullopt;
    return parsed.resolve(local_time(base)).timestamp();
}

bool checkdate(int64_t month, int64_t day, int64_t year) {
    constexpr int64_t kLastYear = 32767;
    return year >= 1 && year <= kLastYear && is_valid_date(year, month, day);
}

bool set_default_zone(const String& name) {
    if (const ZoneRules* rules = ZoneRules::find(name.c_str())) {
        Zone::set_default(*rules);
        return true;
    }
    notice("date_default_timezone_set(): Timezone ID '{}' is invalid", name.c_str());
    return false;
}

std::string default_zone() {
    return Zone::current_default().name();
}

constexpr Builtin kDatesFunctions[] = {
    builtin<current_timestamp>("time(): int"),
    builtin<strtotime>("strtotime(string $datetime, ?int $baseTimestamp = null): int|false"),
    builtin<date>("date(string $format, ?int $timestamp = null): string"),
    builtin<gmdate>("gmdate(string $format, ?int $timestamp = null): string"),
    builtin<idate>("idate(string $format, ?int $timestamp = null): int|false"),
    builtin<getdate>("getdate(?int $timestamp = null): array"),
    builtin<localtime>("localtime(?int $timestamp = null, bool $associative = false): array"),
    builtin<format_as_c<local_time>>(
        "strftime(string $format, ?int $timestamp = null): string|false #[Deprecated(since: '8.1', message: "
        "'use IntlDateFormatter::format() instead')]"),
    builtin<format_as_c<greenwich_time>>(
        "gmstrftime(string $format, ?int $timestamp = null): string|false #[Deprecated(since: '8.1', "
        "message: 'use IntlDateFormatter::format() instead')]"),
    builtin<make_timestamp<local_time>>("mktime(int $hour, ?int $minute = null, ?int $second = null, ?int "
                                        "$month = null, ?int $day = null, ?int $year = null): int|false"),
    builtin<make_timestamp<greenwich_time>>(
        "gmmktime(int $hour, ?int $minute = null, ?int $second = null, ?int $month = null, ?int $day = null, "
        "?int $year = null): int|false"),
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

constexpr BuiltinClass kDateThrowables[] = {
    {.header = "class DateError extends Error"},
    {.header = "class DateObjectError extends DateError"},
    {.header = "class DateRangeError extends DateError"},
    {.header = "class DateException extends Exception"},
    {.header = "class DateInvalidTimeZoneException extends DateException"},
    {.header = "class DateInvalidOperationException extends DateException"},
    {.header = "class DateMalformedStringException extends DateException"},
    {.header = "class DateMalformedIntervalStringException extends DateException"},
    {.header = "class DateMalformedPeriodStringException extends DateException"},
};

} // namespace

} // namespace calf::date

void calf::add_date_builtins(Library& library) {
    library.add("date", date::kDatesFunctions);
    library.add(date::kDatesConstants);
    date::add_parsing_functions(library);
    date::add_time_classes(library);
    date::add_zone_class(library);
    date::add_interval_class(library);
    date::add_period_class(library);
    library.add(date::kDateThrowables);
}

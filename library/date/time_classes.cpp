// DateTime and DateTimeImmutable, and the functions that stand for their methods.

#include <cmath>

#include "library/date/formatting.h"
#include "library/date/time_object.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/instances.h"
#include "runtime/operations/conversions.h"

namespace calf::date {
namespace {

constexpr std::string_view kMutable = "DateTime";
constexpr std::string_view kImmutable = "DateTimeImmutable";

std::optional<Instant> time_from_text(std::string_view text, const Object* zone) {
    if (!text.empty() && text != "now") return complete(parse_free_text(text), zone);
    remember_complaints({});
    return Instant::now(zone != nullptr ? zone_of(*zone) : Zone::current_default());
}

std::string describe_failure(std::string_view text, const ParsedTime& parsed) {
    return fmt::format("Failed to parse time string ({}) {}: {}", text.substr(0, text.find('\0')),
                       parsed.place_of_error(), parsed.errors.entries.front().message);
}

void construct_time(This self, std::string_view text, Object* zone) {
    const std::optional<Instant> time = time_from_text(text, zone);
    if (!time) throw_new("DateMalformedStringException", describe_failure(text, parse_free_text(text)));
    self.object.native<TimeObject>().set(*time);
}

template <const std::string_view& ClassName>
OrFalse<ObjectRef> create(std::string_view text, Object* zone) {
    const std::optional<Instant> time = time_from_text(text, zone);
    if (!time) return std::nullopt;
    return make_time(builtin_class(ClassName), *time);
}

OrFalse<ObjectRef> make_from_format(const Class& cls, std::string_view format, std::string_view text,
                                    Object* zone) {
    if (text.find('\0') != std::string_view::npos)
        throw_argument_value_error(2, "must not contain any null bytes");
    const std::optional<Instant> time = complete(parse_with_format(format, text), zone);
    if (!time) return std::nullopt;
    return make_time(cls, *time);
}

template <const std::string_view& ClassName>
OrFalse<ObjectRef> create_from_format(std::string_view format, std::string_view text, Object* zone) {
    return make_from_format(builtin_class(ClassName), format, text, zone);
}

OrFalse<ObjectRef> static_from_format(Frame& frame, std::string_view format, std::string_view text,
                                      Object* zone) {
    return make_from_format(*frame.called_class(), format, text, zone);
}

ObjectRef static_from_object(Frame& frame, Object& other) {
    return make_time(*frame.called_class(), time_of(other));
}

ObjectRef static_from_timestamp(Frame& frame, const Value& timestamp) {
    if (timestamp.is_int()) return make_time(*frame.called_class(), {timestamp.as_int(), 0, Zone()});
    const double whole = std::trunc(timestamp.as_float());
    if (!float_fits_int(whole)) {
        throw_new(
            "DateRangeError",
            fmt::format("{} must be a finite number between {} and {}.999999, {} given", describe_argument(1),
                        INT64_MIN, INT64_MAX, format_float(timestamp.as_float(), 6)));
    }
    const int64_t fraction = std::llround((timestamp.as_float() - whole) * kMicrosecondsPerSecond);
    return make_time(*frame.called_class(), {static_cast<int64_t>(whole), fraction, Zone()});
}

template <const std::string_view& ClassName>
ObjectRef time_from_state(const Array& data) {
    return DateObject::from_state(ClassName, data);
}

// What follows asks about a time.

StringRef formatted(const Instant& time, std::string_view format) {
    return format_date(format, time);
}

ObjectRef zone_object_of(const Instant& time) {
    return make_zone(time.zone());
}

int64_t offset_of(const Instant& time) {
    return time.offset();
}

int64_t timestamp_of(const Instant& time) {
    return time.timestamp();
}

int64_t microsecond_of(const Instant& time) {
    return time.microsecond();
}

ObjectRef difference_to(const Instant& time, Object& target, bool is_absolute) {
    Interval difference = time.until(time_of(target));
    if (is_absolute) difference.invert = 0;
    return make_interval(difference);
}

// What follows makes one time from another.

Instant modified(const Instant& time, std::string_view text) {
    const ParsedTime parsed = parse_free_text(text);
    remember_complaints(parsed);
    if (!parsed.has_failed()) return parsed.applied_to(time);
    throw_new("DateMalformedStringException",
              fmt::format("{}(): {}", running_function_name(), describe_failure(text, parsed)));
}

Instant added(const Instant& time, Object& interval) {
    return time.plus(interval_of(interval), 1);
}

constexpr std::string_view kCannotSubtract =
    "Only non-special relative time specifications are supported for subtraction";

Instant subtracted(const Instant& time, Object& interval) {
    if (!interval_of(interval).follows_week()) return time.plus(interval_of(interval), -1);
    throw_new("DateInvalidOperationException",
              fmt::format("{}(): {}", running_function_name(), kCannotSubtract));
}

Instant in_zone(const Instant& time, Object& zone) {
    return {time.timestamp(), time.microsecond(), zone_of(zone)};
}

Instant at_time(const Instant& time, int64_t hour, int64_t minute, int64_t second, int64_t microsecond) {
    const Moment& date = time.local();
    return time.with_local({date.year, date.month, date.day, hour, minute, second}, microsecond);
}

Instant on_date(const Instant& time, int64_t year, int64_t month, int64_t day) {
    const Moment& clock = time.local();
    return time.with_local({year, month, day, clock.hour, clock.minute, clock.second}, time.microsecond());
}

Instant on_iso_date(const Instant& time, int64_t year, int64_t week, int64_t day) {
    return on_date(time, year, 1, wrap(Wide{days_to_iso_date(year, week, day)} + 1));
}

Instant at_timestamp(const Instant& time, int64_t timestamp) {
    return {timestamp, 0, time.zone()};
}

Instant at_microsecond(const Instant& time, int64_t microsecond) {
    if (microsecond >= 0 && microsecond < kMicrosecondsPerSecond)
        return {time.timestamp(), microsecond, time.zone()};
    throw_new("DateRangeError",
              fmt::format("{} must be between 0 and 999999, {} given", describe_argument(1), microsecond));
}

// The forms in which scripts call one of the above.
template <auto Operation>
struct Forms;

template <typename Result, typename... Parameters, Result (*Operation)(const Instant&, Parameters...)>
struct Forms<Operation> {
    static Result ask(Object& object, Parameters... arguments) {
        return Operation(time_of(object), arguments...);
    }
    static Result ask_this(This self, Parameters... arguments) { return ask(self.object, arguments...); }
    static ObjectRef change(Object& object, Parameters... arguments) {
        object.native<TimeObject>().set(ask(object, arguments...));
        return object;
    }
    static ObjectRef change_this(This self, Parameters... arguments) {
        return change(self.object, arguments...);
    }
    static ObjectRef change_copy(This self, Parameters... arguments) {
        const Instant time = ask(self.object, arguments...);
        ObjectRef copy = clone_object(self.object, &self.object.cls());
        copy->native<TimeObject>().set(time);
        return copy;
    }
};

// These two warn where their methods throw.

OrFalse<ObjectRef> date_modify(Object& object, std::string_view text) {
    const Instant time = time_of(object);
    const ParsedTime parsed = parse_free_text(text);
    remember_complaints(parsed);
    if (parsed.has_failed()) {
        function_warning("{}", describe_failure(text, parsed));
        return std::nullopt;
    }
    object.native<TimeObject>().set(parsed.applied_to(time));
    return ObjectRef(object);
}

ObjectRef date_sub(Object& object, Object& interval) {
    if (!interval_of(interval).follows_week()) return Forms<subtracted>::change(object, interval);
    function_warning("{}", kCannotSubtract);
    return object;
}

constexpr Builtin kTimeInterfaceMethods[] = {
    abstract_method("tentative format(string $format): string"),
    abstract_method("tentative getTimezone(): DateTimeZone|false"),
    abstract_method("tentative getOffset(): int"),
    abstract_method("tentative getTimestamp(): int"),
    abstract_method("getMicrosecond(): int"),
    abstract_method("tentative diff(DateTimeInterface $targetObject, bool $absolute = false): DateInterval"),
    abstract_method(kWakeUpSignature),
    abstract_method("__serialize(): array"),
    abstract_method("__unserialize(array $data): void"),
};

constexpr Builtin kMutableMethods[] = {
    builtin<construct_time>("__construct(string $datetime = \"now\", ?DateTimeZone $timezone = null)"),
    builtin<&DateObject::serialize>("__serialize(): array"),
    builtin<&DateObject::unserialize>("__unserialize(array $data): void"),
    builtin<&DateObject::wake_up>(kWakeUpSignature),
    builtin<time_from_state<kMutable>>("static tentative __set_state(array $array): DateTime"),
    builtin<static_from_object>("static tentative createFromImmutable(DateTimeImmutable $object): static"),
    builtin<static_from_object>("static createFromInterface(DateTimeInterface $object): DateTime"),
    builtin<static_from_format>("static tentative createFromFormat(string $format, string $datetime, "
                                "?DateTimeZone $timezone = null): DateTime|false"),
    builtin<static_from_timestamp>("static tentative createFromTimestamp(int|float $timestamp): static"),
    builtin<last_complaints>("static tentative getLastErrors(): array|false"),
    builtin<Forms<formatted>::ask_this>("tentative format(string $format): string"),
    builtin<Forms<modified>::change_this>("tentative modify(string $modifier): DateTime"),
    builtin<Forms<added>::change_this>("tentative add(DateInterval $interval): DateTime"),
    builtin<Forms<subtracted>::change_this>("tentative sub(DateInterval $interval): DateTime"),
    builtin<Forms<zone_object_of>::ask_this>("tentative getTimezone(): DateTimeZone|false"),
    builtin<Forms<in_zone>::change_this>("tentative setTimezone(DateTimeZone $timezone): DateTime"),
    builtin<Forms<offset_of>::ask_this>("tentative getOffset(): int"),
    builtin<Forms<microsecond_of>::ask_this>("getMicrosecond(): int"),
    builtin<Forms<at_time>::change_this>(
        "tentative setTime(int $hour, int $minute, int $second = 0, int $microsecond = 0): DateTime"),
    builtin<Forms<on_date>::change_this>("tentative setDate(int $year, int $month, int $day): DateTime"),
    builtin<Forms<on_iso_date>::change_this>(
        "tentative setISODate(int $year, int $week, int $dayOfWeek = 1): DateTime"),
    builtin<Forms<at_timestamp>::change_this>("tentative setTimestamp(int $timestamp): DateTime"),
    builtin<Forms<at_microsecond>::change_this>("setMicrosecond(int $microsecond): static"),
    builtin<Forms<timestamp_of>::ask_this>("tentative getTimestamp(): int"),
    builtin<Forms<difference_to>::ask_this>(
        "tentative diff(DateTimeInterface $targetObject, bool $absolute = false): DateInterval"),
};

#define CALF_NO_DISCARD(name) \
    " #[NoDiscard(message: 'as DateTimeImmutable::" name "() does not modify the object itself')]"

constexpr Builtin kImmutableMethods[] = {
    builtin<construct_time>("__construct(string $datetime = \"now\", ?DateTimeZone $timezone = null)"),
    builtin<&DateObject::serialize>("__serialize(): array"),
    builtin<&DateObject::unserialize>("__unserialize(array $data): void"),
    builtin<&DateObject::wake_up>(kWakeUpSignature),
    builtin<time_from_state<kImmutable>>("static tentative __set_state(array $array): DateTimeImmutable"),
    builtin<static_from_format>("static tentative createFromFormat(string $format, string $datetime, "
                                "?DateTimeZone $timezone = null): DateTimeImmutable|false"),
    builtin<static_from_timestamp>("static tentative createFromTimestamp(int|float $timestamp): static"),
    builtin<last_complaints>("static tentative getLastErrors(): array|false"),
    builtin<Forms<formatted>::ask_this>("tentative format(string $format): string"),
    builtin<Forms<zone_object_of>::ask_this>("tentative getTimezone(): DateTimeZone|false"),
    builtin<Forms<offset_of>::ask_this>("tentative getOffset(): int"),
    builtin<Forms<timestamp_of>::ask_this>("tentative getTimestamp(): int"),
    builtin<Forms<microsecond_of>::ask_this>("getMicrosecond(): int"),
    builtin<Forms<difference_to>::ask_this>(
        "tentative diff(DateTimeInterface $targetObject, bool $absolute = false): DateInterval"),
    builtin<Forms<modified>::change_copy>(
        "tentative modify(string $modifier): DateTimeImmutable" CALF_NO_DISCARD("modify")),
    builtin<Forms<added>::change_copy>(
        "tentative add(DateInterval $interval): DateTimeImmutable" CALF_NO_DISCARD("add")),
    builtin<Forms<subtracted>::change_copy>(
        "tentative sub(DateInterval $interval): DateTimeImmutable" CALF_NO_DISCARD("sub")),
    builtin<Forms<in_zone>::change_copy>(
        "tentative setTimezone(DateTimeZone $timezone): DateTimeImmutable" CALF_NO_DISCARD("setTimezone")),
    builtin<Forms<at_time>::change_copy>("tentative setTime(int $hour, int $minute, int $second = 0, int "
                                         "$microsecond = 0): DateTimeImmutable" CALF_NO_DISCARD("setTime")),
    builtin<Forms<on_date>::change_copy>(
        "tentative setDate(int $year, int $month, int $day): DateTimeImmutable" CALF_NO_DISCARD("setDate")),
    builtin<Forms<on_iso_date>::change_copy>(
        "tentative setISODate(int $year, int $week, int $dayOfWeek = 1): DateTimeImmutable" CALF_NO_DISCARD(
            "setISODate")),
    builtin<Forms<at_timestamp>::change_copy>(
        "tentative setTimestamp(int $timestamp): DateTimeImmutable" CALF_NO_DISCARD("setTimestamp")),
    builtin<Forms<at_microsecond>::change_copy>(
        "setMicrosecond(int $microsecond): static" CALF_NO_DISCARD("setMicrosecond")),
    builtin<static_from_object>("static tentative createFromMutable(DateTime $object): static"),
    builtin<static_from_object>("static createFromInterface(DateTimeInterface $object): DateTimeImmutable"),
};

#undef CALF_NO_DISCARD

constexpr std::string_view kStandardFormats = R"(
    const ATOM = DATE_ATOM;
    const COOKIE = DATE_COOKIE;
    const ISO8601 = DATE_ISO8601;
    const ISO8601_EXPANDED = DATE_ISO8601_EXPANDED;
    const RFC822 = DATE_RFC822;
    const RFC850 = DATE_RFC850;
    const RFC1036 = DATE_RFC1036;
    const RFC1123 = DATE_RFC1123;
    const RFC7231 = 'D, d M Y H:i:s \\G\\M\\T'
        #[Deprecated(since: '8.5', message: 'as this format ignores the associated timezone and always uses GMT')];
    const RFC2822 = DATE_RFC2822;
    const RFC3339 = DATE_RFC3339;
    const RFC3339_EXTENDED = DATE_RFC3339_EXTENDED;
    const RSS = DATE_RSS;
    const W3C = DATE_W3C;
)";

constexpr BuiltinClass kTimeClasses[] = {
    {.header = "interface DateTimeInterface", .members = kStandardFormats, .methods = kTimeInterfaceMethods},
    {.header = "class DateTime implements DateTimeInterface",
     .methods = kMutableMethods,
     .native = &kLayoutOf<TimeObject>},
    {.header = "class DateTimeImmutable implements DateTimeInterface",
     .methods = kImmutableMethods,
     .native = &kLayoutOf<TimeObject>},
};

constexpr Builtin kTimeFunctions[] = {
    builtin<create<kMutable>>(
        "date_create(string $datetime = \"now\", ?DateTimeZone $timezone = null): DateTime|false"),
    builtin<create_from_format<kMutable>>("date_create_from_format(string $format, string $datetime, "
                                          "?DateTimeZone $timezone = null): DateTime|false"),
    builtin<create<kImmutable>>("date_create_immutable(string $datetime = \"now\", ?DateTimeZone $timezone = "
                                "null): DateTimeImmutable|false"),
    builtin<create_from_format<kImmutable>>(
        "date_create_immutable_from_format(string $format, string $datetime, ?DateTimeZone $timezone = "
        "null): DateTimeImmutable|false"),
    builtin<Forms<formatted>::ask>("date_format(DateTimeInterface $object, string $format): string"),
    builtin<Forms<zone_object_of>::ask>("date_timezone_get(DateTimeInterface $object): DateTimeZone|false"),
    builtin<Forms<offset_of>::ask>("date_offset_get(DateTimeInterface $object): int"),
    builtin<Forms<timestamp_of>::ask>("date_timestamp_get(DateTimeInterface $object): int"),
    builtin<Forms<difference_to>::ask>("date_diff(DateTimeInterface $baseObject, DateTimeInterface "
                                       "$targetObject, bool $absolute = false): DateInterval"),
    builtin<date_modify>("date_modify(DateTime $object, string $modifier): DateTime|false"),
    builtin<date_sub>("date_sub(DateTime $object, DateInterval $interval): DateTime"),
    builtin<Forms<added>::change>("date_add(DateTime $object, DateInterval $interval): DateTime"),
    builtin<Forms<in_zone>::change>("date_timezone_set(DateTime $object, DateTimeZone $timezone): DateTime"),
    builtin<Forms<at_time>::change>("date_time_set(DateTime $object, int $hour, int $minute, int $second = "
                                    "0, int $microsecond = 0): DateTime"),
    builtin<Forms<on_date>::change>(
        "date_date_set(DateTime $object, int $year, int $month, int $day): DateTime"),
    builtin<Forms<on_iso_date>::change>(
        "date_isodate_set(DateTime $object, int $year, int $week, int $dayOfWeek = 1): DateTime"),
    builtin<Forms<at_timestamp>::change>("date_timestamp_set(DateTime $object, int $timestamp): DateTime"),
};

} // namespace

void add_time_classes(Library& library) {
    library.add("date", kTimeFunctions);
    library.add(kTimeClasses);
}

} // namespace calf::date

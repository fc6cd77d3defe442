// The functions that tell what a parse found, and what it complained of.

#include "library/date/objects.h"
#include "runtime/model/runtime.h"

namespace calf::date {
namespace {

struct LastComplaints {
    Complaints warnings;
    Complaints errors;
};

ArrayRef by_position(const Complaints& complaints) {
    ArrayRef messages = Array::make();
    for (const Complaints::Entry& entry : complaints.entries) {
        messages->set(entry.position, entry.message);
    }
    return messages;
}

void add_complaints(Array& report, const Complaints& warnings, const Complaints& errors) {
    report.set("warning_count", warnings.count);
    report.set("warnings", by_position(warnings));
    report.set("error_count", errors.count);
    report.set("errors", by_position(errors));
}

void add_zone(Array& report, const Zone& zone) {
    if (zone.kind() == Zone::kNamed) {
        if (zone.name() == "UTC") report.set("tz_abbr", "UTC");
        report.set("tz_id", zone.name());
        return;
    }
    const ClockSetting setting = zone.at(0);
    report.set("zone", setting.offset - (setting.is_dst ? 3600 : 0));
    report.set("is_dst", setting.is_dst);
    if (zone.kind() == Zone::kAbbreviation) report.set("tz_abbr", setting.abbreviation);
}

ArrayRef describe_shift(const Interval& shift) {
    ArrayRef report = Array::make_hash();
    report->set("year", shift.years);
    report->set("month", shift.months);
    report->set("day", shift.days);
    report->set("hour", shift.hours);
    report->set("minute", shift.minutes);
    report->set("second", shift.seconds);
    if (shift.weekday) report->set("weekday", *shift.weekday);
    if (shift.special == Interval::Special::BusinessDays) report->set("weekdays", shift.business_days);
    if (shift.day_of_month == Interval::DayOfMonth::First) report->set("first_day_of_month", true);
    if (shift.day_of_month == Interval::DayOfMonth::Last) report->set("last_day_of_month", true);
    return report;
}

ArrayRef describe_parse(const ParsedTime& parsed) {
    const auto or_false = [](ParsedTime::Field field) { return field ? Value(*field) : Value(false); };
    ArrayRef report = Array::make_hash();
    report->set("year", or_false(parsed.year));
    report->set("month", or_false(parsed.month));
    report->set("day", or_false(parsed.day));
    report->set("hour", or_false(parsed.hour));
    report->set("minute", or_false(parsed.minute));
    report->set("second", or_false(parsed.second));
    report->set("fraction", parsed.microsecond
                                ? Value(static_cast<double>(*parsed.microsecond) / kMicrosecondsPerSecond)
                                : Value(false));
    add_complaints(*report, parsed.warnings, parsed.errors);
    report->set("is_localtime", parsed.names_zone);
    if (parsed.names_zone) report->set("zone_type", parsed.zone ? static_cast<int>(parsed.zone->kind()) : 0);
    if (parsed.zone) add_zone(*report, *parsed.zone);
    if (parsed.shift) report->set("relative", describe_shift(*parsed.shift));
    return report;
}

ArrayRef date_parse(std::string_view text) {
    return describe_parse(parse_free_text(text));
}

ArrayRef date_parse_from_format(std::string_view format, std::string_view text) {
    if (text.find('\0') != std::string_view::npos)
        throw_argument_value_error(2, "must not contain any null bytes");
    return describe_parse(parse_with_format(format, text));
}

constexpr Builtin kParsingFunctions[] = {
    builtin<date_parse>("date_parse(string $datetime): array"),
    builtin<date_parse_from_format>("date_parse_from_format(string $format, string $datetime): array"),
    builtin<last_complaints>("date_get_last_errors(): array|false"),
};

} // namespace

void remember_complaints(const ParsedTime& parsed) {
    runtime().state<LastComplaints>() = {parsed.warnings, parsed.errors};
}

OrFalse<ArrayRef> last_complaints() {
    const LastComplaints& last = runtime().state<LastComplaints>();
    if (last.warnings.count == 0 && last.errors.count == 0) return std::nullopt;
    ArrayRef report = Array::make_hash();
    add_complaints(*report, last.warnings, last.errors);
    return report;
}

void add_parsing_functions(Library& library) {
    library.add("date", kParsingFunctions);
}

} // namespace calf::date

// DateTimeZone, and the functions that stand for its methods.

#include <variant>

#include "library/date/objects.h"
#include "library/date/text_cursor.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/instances.h"

namespace calf::date {
namespace {

// The zone, or why there is none.
std::variant<Zone, std::string> parse_zone(std::string_view name) {
    constexpr int kOffsetLimit = 100 * 3600;
    if (name.find('\0') != std::string_view::npos) return "Timezone must not contain null bytes";
    TextCursor cursor(name);
    const std::optional<Zone> zone = cursor.zone();
    if (zone && std::abs(zone->at(0).offset) >= kOffsetLimit)
        return fmt::format("Timezone offset is out of range ({})", name);
    if (!zone || !cursor.is_at_end()) return fmt::format("Unknown or bad timezone ({})", name);
    return *zone;
}

std::variant<Zone, std::string> parse_zone_argument(std::string_view name) {
    if (name.find('\0') != std::string_view::npos)
        throw_argument_value_error(1, "must not contain any null bytes");
    return parse_zone(name);
}

class ZoneObject final : public DateObject {
public:
    const Zone& get() const {
        require_initialized();
        return *zone_;
    }
    void set(const Zone& zone) { zone_ = zone; }

    void construct(std::string_view name) {
        const auto parsed = parse_zone_argument(name);
        if (const std::string* complaint = std::get_if<std::string>(&parsed))
            throw_new("DateInvalidTimeZoneException",
                      fmt::format("{}(): {}", running_function_name(), *complaint));
        zone_ = std::get<Zone>(parsed);
    }
    std::string name() const { return get().name(); }
    int64_t offset_at(Object& time) const { return get().at(time_of(time).timestamp()).offset; }
    OrFalse<ArrayRef> transitions(int64_t begin, int64_t end) const {
        return list_transitions(get(), begin, end);
    }
    OrFalse<ArrayRef> location() const { return describe_location(get()); }

    std::optional<int> compare(Object& other) override {
        if (other.cls().native != object().cls().native) return std::nullopt;
        const std::optional<Zone>& other_zone = other.native<ZoneObject>().zone_;
        if (!zone_ || !other_zone)
            throw_new("DateObjectError", "Trying to compare uninitialized DateTimeZone objects");
        if (zone_->kind() != other_zone->kind())
            throw_new("DateException", "Cannot compare two different kinds of DateTimeZone objects");
        return zone_->name() == other_zone->name() ? 0 : 1;
    }

private:
    bool is_initialized() const override { return zone_.has_value(); }
    bool is_field(std::string_view field) const override {
        return field == "timezone_type" || field == "timezone";
    }

    void describe(Array& fields) const override {
        fields.set("timezone_type", static_cast<int>(zone_->kind()));
        fields.set("timezone", zone_->name());
    }

    bool restore(const Array& fields) override {
        const Value* kind = fields.find("timezone_type");
        const Value* text = fields.find("timezone");
        if (kind == nullptr || text == nullptr || !kind->is_int() || !text->is_string()) return false;
        if (kind->as_int() < Zone::kOffset || kind->as_int() > Zone::kNamed) return false;
        const auto parsed = parse_zone(text->as_string());
        if (const Zone* zone = std::get_if<Zone>(&parsed)) zone_ = *zone;
        return std::holds_alternative<Zone>(parsed);
    }

    std::optional<Zone> zone_;
};

ObjectRef zone_from_state(const Array& data) {
    return DateObject::from_state("DateTimeZone", data);
}

OrFalse<ObjectRef> timezone_open(std::string_view name) {
    const auto parsed = parse_zone_argument(name);
    if (const Zone* zone = std::get_if<Zone>(&parsed)) return make_zone(*zone);
    function_warning("{}", std::get<std::string>(parsed));
    return std::nullopt;
}

std::string timezone_name_get(Object& zone) {
    return zone_of(zone).name();
}

int64_t timezone_offset_get(Object& zone, Object& time) {
    return zone.native<ZoneObject>().offset_at(time);
}

OrFalse<ArrayRef> timezone_transitions_get(Object& zone, int64_t begin, int64_t end) {
    return list_transitions(zone_of(zone), begin, end);
}

OrFalse<ArrayRef> timezone_location_get(Object& zone) {
    return describe_location(zone_of(zone));
}

constexpr Builtin kZoneMethods[] = {
    builtin<&ZoneObject::construct>("__construct(string $timezone)"),
    builtin<&ZoneObject::name>("tentative getName(): string"),
    builtin<&ZoneObject::offset_at>("tentative getOffset(DateTimeInterface $datetime): int"),
    builtin<&ZoneObject::transitions>("tentative getTransitions(int $timestampBegin = PHP_INT_MIN, int "
                                      "$timestampEnd = 2147483647): array|false"),
    builtin<&ZoneObject::location>("tentative getLocation(): array|false"),
    builtin<list_abbreviations>("static tentative listAbbreviations(): array"),
    builtin<list_identifiers>("static tentative listIdentifiers(int $timezoneGroup = DateTimeZone::ALL, "
                              "?string $countryCode = null): array"),
    builtin<&DateObject::serialize>("__serialize(): array"),
    builtin<&DateObject::unserialize>("__unserialize(array $data): void"),
    builtin<&DateObject::wake_up>(kWakeUpSignature),
    builtin<zone_from_state>("static tentative __set_state(array $array): DateTimeZone"),
};

constexpr std::string_view kZoneGroups = R"(
    const AFRICA = 1; const AMERICA = 2; const ANTARCTICA = 4; const ARCTIC = 8; const ASIA = 16;
    const ATLANTIC = 32; const AUSTRALIA = 64; const EUROPE = 128; const INDIAN = 256; const PACIFIC = 512;
    const UTC = 1024; const ALL = 2047; const ALL_WITH_BC = 4095; const PER_COUNTRY = 4096;
)";

constexpr BuiltinClass kZoneClass[] = {
    {.header = "class DateTimeZone",
     .members = kZoneGroups,
     .methods = kZoneMethods,
     .native = &kLayoutOf<ZoneObject>},
};

constexpr Builtin kZoneFunctions[] = {
    builtin<timezone_open>("timezone_open(string $timezone): DateTimeZone|false"),
    builtin<timezone_name_get>("timezone_name_get(DateTimeZone $object): string"),
    builtin<zone_for_abbreviation>(
        "timezone_name_from_abbr(string $abbr, int $utcOffset = -1, int $isDST = -1): string|false"),
    builtin<timezone_offset_get>(
        "timezone_offset_get(DateTimeZone $object, DateTimeInterface $datetime): int"),
    builtin<timezone_transitions_get>("timezone_transitions_get(DateTimeZone $object, int $timestampBegin = "
                                      "PHP_INT_MIN, int $timestampEnd = 2147483647): array|false"),
    builtin<timezone_location_get>("timezone_location_get(DateTimeZone $object): array|false"),
    builtin<list_identifiers>(
        "timezone_identifiers_list(int $timezoneGroup = 2047, ?string $countryCode = null): array"),
    builtin<list_abbreviations>("timezone_abbreviations_list(): array"),
    builtin<tzdata_version>("timezone_version_get(): string"),
};

} // namespace

const Zone& zone_of(const Object& object) {
    return object.native<ZoneObject>().get();
}

ObjectRef make_zone(const Zone& zone) {
    ObjectRef made = instantiate(builtin_class("DateTimeZone"));
    made->native<ZoneObject>().set(zone);
    return made;
}

void add_zone_class(Library& library) {
    library.add("date", kZoneFunctions);
    library.add(kZoneClass);
}

} // namespace calf::date

// What tzdata says of all zones, and of the history and the place of one.

#include <algorithm>
#include <cmath>
#include <map>

#include "library/date/formatting.h"
#include "library/date/objects.h"
#include "library/date/text_cursor.h"
#include "runtime/settings/time_zones.h"
#include "runtime/values/ascii.h"

namespace calf::date {
namespace {

// A line of zone.tab.
struct Place {
    std::string country = "??";
    std::string coordinates = "-9000-18000";
    std::string comment;
};

std::string_view take_field(std::string_view& text, char separator) {
    const std::string_view field = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(field.size() + 1, text.size()));
    return field;
}

std::map<std::string, Place, std::less<>> read_places() {
    const std::string text = read_tzdata_file("zone.tab");
    std::map<std::string, Place, std::less<>> places = {{"UTC", {}}};
    for (std::string_view rest = text; !rest.empty();) {
        std::string_view line = take_field(rest, '\n');
        if (line.starts_with('#')) continue;
        const std::string country(take_field(line, '\t'));
        const std::string coordinates(take_field(line, '\t'));
        const std::string name(take_field(line, '\t'));
        places[name] = {country, coordinates, std::string(line)};
    }
    return places;
}

// "+5955" or "+0104530". PHP keeps five decimals of the distance from `-limit`.
double read_angle(TextCursor& text, size_t degree_digits, int limit) {
    constexpr double kScale = 100000;
    const int sign = text.peek() == '-' ? -1 : 1;
    double angle = static_cast<double>(text.number(degree_digits).value_or(0));
    for (double unit = 60; is_digit(text.peek()); unit *= 60) {
        angle += static_cast<double>(text.number(2).value_or(0)) / unit;
    }
    return std::floor((sign * angle + limit) * kScale) / kScale - limit;
}

bool is_in_groups(std::string_view name, int64_t groups) {
    constexpr char kPrefixes[][12] = {"Africa/", "America/",  "Antarctica/", "Arctic/",
                                      "Asia/",   "Atlantic/", "Australia/",  "Europe/",
                                      "Indian/", "Pacific/",  "UTC"};
    for (size_t bit = 0; bit < std::size(kPrefixes); ++bit) {
        if ((groups >> bit & 1) != 0 && name.starts_with(kPrefixes[bit])) return true;
    }
    return false;
}

std::vector<std::string> sorted_zone_names() {
    std::vector<std::string> names = ZoneRules::names();
    std::sort(names.begin(), names.end(),
              [](const auto& left, const auto& right) { return lowercase(left) < lowercase(right); });
    return names;
}

ArrayRef describe_setting(const Zone& zone, int64_t timestamp) {
    const ClockSetting setting = zone.at(timestamp);
    ArrayRef entry = Array::make_hash();
    entry->set("ts", timestamp);
    entry->set("time", format_date("x-m-d\\TH:i:sP", {timestamp, 0, Zone()}));
    entry->set("offset", setting.offset);
    entry->set("isdst", setting.is_dst);
    entry->set("abbr", setting.abbreviation);
    return entry;
}

struct Meaning {
    int offset;
    std::string_view zone;
    bool is_dst;
};

void add_meaning(std::vector<Meaning>& meanings, const Meaning& meaning) {
    const auto is_same = [&](const Meaning& known) {
        return known.offset == meaning.offset && known.zone == meaning.zone;
    };
    if (std::none_of(meanings.begin(), meanings.end(), is_same)) meanings.push_back(meaning);
}

// For each abbreviation that PHP knows: its first meaning, and then every use that a zone has made of it.
std::map<std::string_view, std::vector<Meaning>> find_meanings() {
    std::map<std::string_view, std::vector<Meaning>> meanings;
    for (const Abbreviation& known : abbreviations()) {
        meanings[known.name] = {{known.offset, known.zone, known.is_dst}};
    }
    for (const std::string& name : sorted_zone_names()) {
        // Only those that a date string can name.
        const ParsedTime parsed = parse_free_text(name);
        const ZoneRules* rules = parsed.zone && parsed.warnings.count == 0 && !parsed.has_failed()
                                     ? parsed.zone->rules()
                                     : nullptr;
        if (rules == nullptr) continue;
        for (std::optional<int64_t> time = INT64_MIN; time && *time < INT32_MAX;
             time = rules->next_change(*time)) {
            const ClockSetting setting = rules->at(*time);
            if (const Abbreviation* known = find_abbreviation(setting.abbreviation))
                add_meaning(meanings[known->name], {setting.offset, rules->name(), setting.is_dst});
        }
    }
    return meanings;
}

// The zones that PHP names for an offset alone.
struct TypicalZone {
    int minutes;
    bool is_dst;
    char name[20];
};

constexpr TypicalZone kTypicalZones[] = {
    {-660, false, "Pacific/Apia"},       {-600, false, "Pacific/Honolulu"},
    {-540, false, "America/Anchorage"},  {-480, false, "America/Los_Angeles"},
    {-480, true, "America/Anchorage"},   {-420, false, "America/Denver"},
    {-420, true, "America/Los_Angeles"}, {-360, false, "America/Chicago"},
    {-360, true, "America/Denver"},      {-300, false, "America/New_York"},
    {-300, true, "America/Chicago"},     {-270, false, "America/Caracas"},
    {-240, false, "America/Halifax"},    {-240, true, "America/New_York"},
    {-180, false, "America/Sao_Paulo"},  {-180, true, "America/Halifax"},
    {-120, true, "America/Sao_Paulo"},   {-60, false, "Atlantic/Azores"},
    {0, false, "Europe/London"},         {0, true, "Atlantic/Azores"},
    {60, false, "Europe/Paris"},         {60, true, "Europe/London"},
    {120, false, "Europe/Helsinki"},     {120, true, "Europe/Paris"},
    {180, false, "Europe/Moscow"},       {180, true, "Europe/Helsinki"},
    {240, false, "Asia/Dubai"},          {240, true, "Europe/Moscow"},
    {300, false, "Asia/Karachi"},        {330, false, "Asia/Kolkata"},
    {345, false, "Asia/Katmandu"},       {360, true, "Asia/Yekaterinburg"},
    {420, false, "Asia/Krasnoyarsk"},    {420, true, "Asia/Novosibirsk"},
    {480, false, "Asia/Shanghai"},       {480, true, "Asia/Krasnoyarsk"},
    {540, false, "Asia/Tokyo"},          {600, false, "Australia/Melbourne"},
    {630, true, "Australia/Adelaide"},   {660, true, "Australia/Melbourne"},
    {720, false, "Pacific/Auckland"},    {780, true, "Pacific/Auckland"},
};

} // namespace

OrFalse<ArrayRef> list_transitions(const Zone& zone, int64_t begin, int64_t end) {
    if (zone.rules() == nullptr) return std::nullopt;
    ArrayRef list = Array::list_of({describe_setting(zone, begin)});
    std::optional<int64_t> time = zone.rules()->next_change(begin);
    for (; time && *time < end; time = zone.rules()->next_change(*time)) {
        list->append(describe_setting(zone, *time));
    }
    return list;
}

OrFalse<ArrayRef> describe_location(const Zone& zone) {
    if (zone.rules() == nullptr) return std::nullopt;
    const Place place = read_places()[*find_zone_name(ZoneRules::names(), zone.name())];
    TextCursor coordinates(place.coordinates);
    ArrayRef location = Array::make_hash();
    location->set("country_code", place.country);
    location->set("latitude", read_angle(coordinates, 2, 90));
    location->set("longitude", read_angle(coordinates, 3, 180));
    location->set("comments", place.comment);
    return location;
}

ArrayRef list_identifiers(int64_t groups, std::optional<std::string_view> country) {
    constexpr int64_t kAllWithOldNames = 4095;
    constexpr int64_t kPerCountry = 4096;
    if (groups == kPerCountry && country.value_or("").size() != 2) {
        throw_argument_value_error(2, "must be a two-letter ISO 3166-1 compatible country code when argument "
                                      "#1 ($timezoneGroup) is DateTimeZone::PER_COUNTRY");
    }
    const auto places = read_places();
    const auto is_wanted = [&](const std::string& name) {
        const auto place = places.find(name);
        if (groups == kAllWithOldNames) return true;
        if (groups == kPerCountry)
            return (place != places.end() ? place->second : Place()).country == country;
        return place != places.end() && is_in_groups(name, groups);
    };
    ArrayRef list = Array::make();
    for (const std::string& name : sorted_zone_names()) {
        if (is_wanted(name)) list->append(name);
    }
    return list;
}

ArrayRef list_abbreviations() {
    auto meanings = find_meanings();
    ArrayRef all = Array::make_hash();
    for (const Abbreviation& known : abbreviations()) {
        ArrayRef list = Array::make();
        for (const Meaning& meaning : meanings[known.name]) {
            ArrayRef entry = Array::make_hash();
            entry->set("dst", meaning.is_dst);
            entry->set("offset", meaning.offset);
            entry->set("timezone_id", meaning.zone.empty() ? Value() : Value(meaning.zone));
            list->append(std::move(entry));
        }
        all->set(lowercase(known.name), std::move(list));
    }
    return all;
}

OrFalse<std::string> zone_for_abbreviation(std::string_view name, int64_t offset, int64_t is_dst) {
    if (equals_ignoring_case(name, "UTC") || equals_ignoring_case(name, "GMT")) return "UTC";
    if (const Abbreviation* known = find_abbreviation(name)) {
        if (known->zone[0] == '\0') return std::nullopt;
        if (offset == -1 || offset == known->offset) return known->zone;
        const std::vector<Meaning> meanings = find_meanings()[known->name];
        const auto found = std::find_if(meanings.begin(), meanings.end(),
                                        [&](const Meaning& one) { return one.offset == offset; });
        return std::string(found != meanings.end() ? found->zone : known->zone);
    }
    for (const TypicalZone& typical : kTypicalZones) {
        if (int64_t{typical.minutes} * 60 == offset && int64_t{typical.is_dst} == is_dst) return typical.name;
    }
    return std::nullopt;
}

// "# version 2025b" is "2025.2".
std::string tzdata_version() {
    const std::string text = read_tzdata_file("tzdata.zi");
    TextCursor cursor(text);
    const std::optional<int64_t> year = cursor.number(4);
    return year ? fmt::format("{}.{}", *year, cursor.peek() - 'a' + 1) : "0.system";
}

} // namespace calf::date

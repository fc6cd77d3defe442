#include "library/date/zone.h"

#include <algorithm>

#include "library/date/calendar.h"
#include "runtime/errors/errors.h"
#include "runtime/model/runtime.h"

namespace calf::date {
namespace {

struct DefaultZone {
    const ZoneRules* chosen = nullptr;
};

} // namespace

Zone Zone::current_default() {
    const ZoneRules* rules = runtime().state<DefaultZone>().chosen;
    if (rules == nullptr) rules = ZoneRules::find(runtime().settings.get("date.timezone").value_or("UTC"));
    return Zone(rules != nullptr ? *rules : *ZoneRules::find("UTC"));
}

void Zone::set_default(const ZoneRules& rules) {
    runtime().state<DefaultZone>().chosen = &rules;
}

std::string Zone::name() const {
    if (kind_ == kNamed) return std::string(rules_->name());
    if (kind_ == kAbbreviation) return std::string(fixed_.abbreviation);
    const int size = std::abs(fixed_.offset);
    const std::string text =
        fmt::format("{}{:02}:{:02}", fixed_.offset < 0 ? '-' : '+', size / 3600, size / 60 % 60);
    return size % 60 == 0 ? text : fmt::format("{}:{:02}", text, size % 60);
}

int64_t Zone::timestamp_of(int64_t local, std::optional<bool> prefers_dst) const {
    const auto read_with = [local](int offset) { return wrap(Wide{local} - offset); };
    const ClockSetting guess = at(read_with(at(local).offset));
    const ClockSetting actual = at(read_with(guess.offset));
    if (actual.offset != guess.offset) return read_with(std::min(guess.offset, actual.offset));
    if (!prefers_dst || *prefers_dst == actual.is_dst) return read_with(actual.offset);

    constexpr int kLongestOverlap = 2 * 3600;
    const ClockSetting other =
        at(read_with(actual.offset + (*prefers_dst ? kLongestOverlap : -kLongestOverlap)));
    const bool is_shown_twice = at(read_with(other.offset)).offset == other.offset;
    return read_with(is_shown_twice ? other.offset : actual.offset);
}

} // namespace calf::date

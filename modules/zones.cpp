#include "modules/zones.h"

#include <cctz/time_zone.h>

namespace {

using cctz::time_zone;

cctz::time_point<cctz::seconds> point_at(int64_t timestamp) {
    return cctz::time_point<cctz::seconds>(cctz::seconds(timestamp));
}

time_zone* load(const char* path) {
    time_zone zone;
    return cctz::load_time_zone(path, &zone) ? new time_zone(zone) : nullptr;
}

void destroy(time_zone* zone) {
    delete zone;
}

calf::ClockSetting look_up(const time_zone& zone, int64_t timestamp) {
    const time_zone::absolute_lookup found = zone.lookup(point_at(timestamp));
    return {found.offset, found.is_dst, found.abbr};
}

std::optional<int64_t> next_change(const time_zone& zone, int64_t timestamp) {
    time_zone::civil_transition change;
    if (!zone.next_transition(point_at(timestamp), &change)) return std::nullopt;
    return (change.from - cctz::civil_second()) - look_up(zone, timestamp).offset;
}

std::optional<int64_t> previous_change(const time_zone& zone, int64_t timestamp) {
    time_zone::civil_transition change;
    if (!zone.prev_transition(point_at(timestamp), &change)) return std::nullopt;
    return (change.to - cctz::civil_second()) - look_up(zone, timestamp - 1).offset;
}

} // namespace

CALF_MODULE calf::ZonesModule calf_module{load, destroy, look_up, next_change, previous_change};

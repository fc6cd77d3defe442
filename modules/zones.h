#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "modules/module.h"

namespace cctz {
class time_zone;
}

namespace calf {

// How a zone's clocks are set at some time.
struct ClockSetting {
    int offset = 0; // Seconds ahead of UTC, summer time included.
    bool is_dst = false;
    std::string_view abbreviation;
};

// cctz.
struct ZonesModule {
    static constexpr const char* kName = "zones";

    // Null if the file holds no zone.
    cctz::time_zone* (*load)(const char* path);
    void (*destroy)(cctz::time_zone* zone);
    ClockSetting (*look_up)(const cctz::time_zone& zone, int64_t timestamp);
    // When the clocks first change after `timestamp`, and when they last did before it.
    std::optional<int64_t> (*next_change)(const cctz::time_zone& zone, int64_t timestamp);
    std::optional<int64_t> (*previous_change)(const cctz::time_zone& zone, int64_t timestamp);
};

} // namespace calf

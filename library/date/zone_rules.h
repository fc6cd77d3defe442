#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "modules/zones.h"

// The zones of the system's tzdata.
namespace calf::date {

// The history of one zone. It lives as long as the engine.
class ZoneRules {
public:
    ZoneRules() = default;
    ZoneRules(const ZoneRules&) = delete;
    virtual ~ZoneRules() = default;

    // The name may be in any case, and is kept as it is spelled. Null if there is no such zone.
    static const ZoneRules* find(std::string_view name);
    // UTC, abbreviated as "GMT".
    static const ZoneRules& greenwich();
    static const std::vector<std::string>& names();

    virtual std::string_view name() const = 0;
    virtual ClockSetting at(int64_t timestamp) const = 0;
    // When the clocks first change after `timestamp`.
    virtual std::optional<int64_t> next_change(int64_t timestamp) const = 0;
    // When they got the setting that they have at `timestamp`.
    virtual std::optional<int64_t> last_change(int64_t timestamp) const = 0;
};

} // namespace calf::date

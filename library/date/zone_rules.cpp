#include "library/date/zone_rules.h"

#include <map>
#include <memory>

#include "library/date/calendar.h"
#include "runtime/loading/modules.h"
#include "runtime/model/runtime.h"
#include "runtime/settings/time_zones.h"

namespace calf::date {
namespace {

class InstalledZone final : public ZoneRules {
public:
    explicit InstalledZone(std::string name) : name_(std::move(name)) {}

    bool load(const std::string& proper_name) {
        zone_.reset(cctz_.load((std::string(kZoneFolder) + proper_name).c_str()));
        return zone_ != nullptr;
    }

    std::string_view name() const override { return name_; }
    ClockSetting at(int64_t timestamp) const override { return cctz_.look_up(*zone_, timestamp); }

    std::optional<int64_t> next_change(int64_t timestamp) const override {
        return cctz_.next_change(*zone_, timestamp);
    }

    std::optional<int64_t> last_change(int64_t timestamp) const override {
        return cctz_.previous_change(*zone_, wrap(Wide{timestamp} + 1));
    }

private:
    std::string name_;
    const ZonesModule& cctz_ = require_module<ZonesModule>();
    std::unique_ptr<cctz::time_zone, void (*)(cctz::time_zone*)> zone_{nullptr, cctz_.destroy};
};

// It needs no file and no library.
class UtcZone final : public ZoneRules {
public:
    explicit UtcZone(std::string_view abbreviation) : abbreviation_(abbreviation) {}

    std::string_view name() const override { return "UTC"; }
    ClockSetting at(int64_t /*timestamp*/) const override { return {0, false, abbreviation_}; }
    std::optional<int64_t> next_change(int64_t /*timestamp*/) const override { return std::nullopt; }
    std::optional<int64_t> last_change(int64_t /*timestamp*/) const override { return std::nullopt; }

private:
    std::string_view abbreviation_;
};

struct LoadedZones {
    UtcZone utc{"UTC"};
    UtcZone greenwich{"GMT"};
    std::vector<std::string> names;
    std::map<std::string, std::unique_ptr<InstalledZone>, std::less<>> by_spelling;
};

} // namespace

const std::vector<std::string>& ZoneRules::names() {
    std::vector<std::string>& names = runtime().state<LoadedZones>().names;
    if (names.empty()) names = installed_zone_names();
    return names;
}

const ZoneRules& ZoneRules::greenwich() {
    return runtime().state<LoadedZones>().greenwich;
}

const ZoneRules* ZoneRules::find(std::string_view name) {
    LoadedZones& loaded = runtime().state<LoadedZones>();
    if (name == "UTC") return &loaded.utc;
    if (const auto known = loaded.by_spelling.find(name); known != loaded.by_spelling.end())
        return known->second.get();

    const std::string* proper_name = find_zone_name(names(), name);
    if (proper_name == nullptr) return nullptr;
    constexpr size_t kMostSpellings = 4096; // A script could think up millions.
    if (loaded.by_spelling.size() >= kMostSpellings && name != *proper_name) return find(*proper_name);
    auto zone = std::make_unique<InstalledZone>(std::string(name));
    if (!zone->load(*proper_name)) return nullptr;
    return (loaded.by_spelling[std::string(name)] = std::move(zone)).get();
}

} // namespace calf::date

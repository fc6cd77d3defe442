#include "library/date/zone_rules.h"

#include <cctz/time_zone.h>
#include <dlfcn.h>

#include <map>
#include <memory>

#include "library/date/calendar.h"
#include "runtime/errors/errors.h"
#include "runtime/model/runtime.h"
#include "runtime/settings/time_zones.h"

namespace calf::date {
namespace {

using TimePoint = cctz::time_point<cctz::seconds>;
using Transition = cctz::time_zone::civil_transition;

// Written by list_symbols.py.
#include "library/cctz_symbols.inc"

// cctz's members that are not inline, as the plain functions that they are to the linker.
class Cctz {
    template <typename Function>
    Function* symbol(const char* name) const {
        void* found = library_ != nullptr ? dlsym(library_, name) : nullptr;
        if (found == nullptr)
            throw_error("Time zones other than UTC need {}, which cannot be loaded", kLibraryName);
        return reinterpret_cast<Function*>(found);
    }

    void* library_ = dlopen(kLibraryName, RTLD_LAZY); // It stays loaded, and opening it again only counts.

public:
    using Lookup = cctz::time_zone::absolute_lookup(const cctz::time_zone*, const TimePoint&);
    using Search = bool(const cctz::time_zone*, const TimePoint&, Transition*);

    decltype(cctz::load_time_zone)* load = symbol<decltype(cctz::load_time_zone)>(kLoadName);
    Lookup* look_up = symbol<Lookup>(kLookupName);
    Search* next = symbol<Search>(kNextTransitionName);
    Search* previous = symbol<Search>(kPreviousTransitionName);
};

TimePoint point_at(int64_t timestamp) {
    return TimePoint(cctz::seconds(timestamp));
}

class InstalledZone final : public ZoneRules {
public:
    explicit InstalledZone(std::string name) : name_(std::move(name)) {}

    bool load(const std::string& proper_name) {
        return cctz_.load(std::string(kZoneFolder) + proper_name, &zone_);
    }

    std::string_view name() const override { return name_; }

    ClockSetting at(int64_t timestamp) const override {
        const cctz::time_zone::absolute_lookup found = cctz_.look_up(&zone_, point_at(timestamp));
        return {found.offset, found.is_dst, found.abbr};
    }

    std::optional<int64_t> next_change(int64_t timestamp) const override {
        Transition change;
        if (!cctz_.next(&zone_, point_at(timestamp), &change)) return std::nullopt;
        return (change.from - cctz::civil_second()) - at(timestamp).offset;
    }

    std::optional<int64_t> last_change(int64_t timestamp) const override {
        Transition change;
        if (!cctz_.previous(&zone_, point_at(wrap(Wide{timestamp} + 1)), &change)) return std::nullopt;
        return (change.to - cctz::civil_second()) - at(timestamp).offset;
    }

private:
    std::string name_;
    Cctz cctz_;
    cctz::time_zone zone_;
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

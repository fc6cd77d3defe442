#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "library/date/zone_rules.h"

namespace calf::date {

struct Abbreviation {
    char name[5];
    bool is_dst;
    int offset;
    char zone[32]; // The one that it first of all stands for, if any.
};

std::span<const Abbreviation> abbreviations();
// In any case. Null for an unknown one.
const Abbreviation* find_abbreviation(std::string_view name);

// One of PHP's three kinds of time zone: "+02:00", "CEST" or "Europe/Berlin".
class Zone {
public:
    enum Kind : uint8_t { kOffset = 1, kAbbreviation, kNamed }; // As `timezone_type` numbers them.

    explicit Zone(int offset = 0) : fixed_{offset} {}
    explicit Zone(const Abbreviation& known)
        : fixed_{known.offset, known.is_dst, known.name}, kind_(kAbbreviation) {}
    explicit Zone(const ZoneRules& rules) : rules_(&rules), kind_(kNamed) {}

    // The one that date_default_timezone_set() or the settings chose.
    static Zone current_default();
    static void set_default(const ZoneRules& rules);

    Kind kind() const { return kind_; }
    const ZoneRules* rules() const { return rules_; } // Null unless it is named.
    std::string name() const;
    ClockSetting at(int64_t timestamp) const { return rules_ != nullptr ? rules_->at(timestamp) : fixed_; }

    // When the clocks show the time that is `local` seconds after 1970 began. A time that they skip is read
    // with the offset from before. Of one that they show twice, `prefers_dst` may choose either.
    int64_t timestamp_of(int64_t local, std::optional<bool> prefers_dst) const;

private:
    const ZoneRules* rules_ = nullptr;
    ClockSetting fixed_;
    Kind kind_ = kOffset;
};

} // namespace calf::date

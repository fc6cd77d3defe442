#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "runtime/values/ascii.h"

namespace calf {

// The only zones are UTC and its aliases. Nothing for any other name.
inline std::optional<std::string_view> abbreviation_of_zone(std::string_view name) {
    constexpr std::pair<std::string_view, std::string_view> kZones[] = {
        {"UTC", "UTC"},       {"Etc/UTC", "UTC"},       {"Universal", "UTC"}, {"Etc/Universal", "UTC"},
        {"Zulu", "UTC"},      {"Etc/Zulu", "UTC"},      {"GMT", "GMT"},       {"Etc/GMT", "GMT"},
        {"Greenwich", "GMT"}, {"Etc/Greenwich", "GMT"},
    };
    for (const auto& [zone, abbreviation] : kZones) {
        if (equals_ignoring_case(zone, name)) return abbreviation;
    }
    return std::nullopt;
}

} // namespace calf

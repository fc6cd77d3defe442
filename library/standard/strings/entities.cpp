#include "library/standard/strings/entities.h"

#include <algorithm>
#include <utility>

#include "library/standard/strings/text.h"

namespace calf {
namespace {

// Written by list_entities.py.
#include "library/html_entities.inc"

} // namespace

std::string_view Entity::name() const {
    return {kAllNames + name_offset, name_size};
}

const Entity* EntityTable::find(std::string_view name) const {
    std::span<const Entity> rest = by_name;
    while (!rest.empty()) {
        const size_t middle = rest.size() / 2;
        const int order = compare_bytes<false>(name, rest[middle].name());
        if (order == 0) return &rest[middle];
        rest = order < 0 ? rest.first(middle) : rest.subspan(middle + 1);
    }
    return nullptr;
}

const Entity* EntityTable::find(char32_t first, char32_t second) const {
    const std::pair wanted(first, second);
    const auto text_of = [this](uint16_t index) {
        return std::pair(by_name[index].first, by_name[index].second);
    };
    const auto found = std::partition_point(by_codepoint.begin(), by_codepoint.end(),
                                            [&](uint16_t index) { return text_of(index) < wanted; });
    return found != by_codepoint.end() && text_of(*found) == wanted ? &by_name[*found] : nullptr;
}

const Entity& numeric_apostrophe() {
    return kNumericApostrophe;
}

EntityTable xml_entities() {
    return {kXmlByName, kXmlByCodepoint};
}

EntityTable html4_entities() {
    return {kHtml4ByName, kHtml4ByCodepoint};
}

EntityTable html5_entities() {
    return {kHtml5ByName, kHtml5ByCodepoint};
}

} // namespace calf

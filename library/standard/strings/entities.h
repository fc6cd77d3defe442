#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace calf {

// A name such as "amp", and the one or two characters that it stands for. It holds no pointer, so that
// the tables cost nothing at start-up.
struct Entity {
    std::string_view name() const;

    uint16_t name_offset; // In one text that holds all the names.
    uint16_t name_size;
    char32_t first;
    char32_t second = 0;
};

struct EntityTable {
    std::span<const Entity> by_name;
    std::span<const uint16_t> by_codepoint; // Indexes of by_name.

    // Each is null if there is none.
    const Entity* find(std::string_view name) const;
    const Entity* find(char32_t first, char32_t second = 0) const;
};

// "#039", for a document type that has no name for it.
const Entity& numeric_apostrophe();

EntityTable xml_entities();
EntityTable html4_entities();
EntityTable html5_entities();

} // namespace calf

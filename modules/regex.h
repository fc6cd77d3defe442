#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "modules/module.h"

namespace re2 {
class RE2;
}

namespace calf {

// RE2.
struct RegexModule {
    static constexpr const char* kName = "regex";

    // Null if RE2 refuses the expression.
    re2::RE2* (*compile)(std::string_view expression, bool is_utf8);
    void (*destroy)(re2::RE2* program);
    size_t (*count_groups)(const re2::RE2& program);
    // Gives the whole match and each group, with null data for one that took no part.
    bool (*match)(const re2::RE2& program, std::string_view subject, size_t start, bool is_anchored,
                  std::span<std::string_view> groups);
};

} // namespace calf

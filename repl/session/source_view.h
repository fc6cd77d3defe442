#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "repl/session/console.h"
#include "repl/session/name_scope.h"
#include "runtime/model/frame.h"

// Showing the source of loaded code.
namespace calf {

struct SourceRange {
    std::string file; // Empty for a built-in.
    uint32_t first_line = 0;
    uint32_t last_line = 0;
    uint32_t marked_line = 0;
};

// Of a function, method or class, or of what a variable holds. May autoload.
std::optional<SourceRange> find_source(std::string_view name, const NameScope& scope);
// The lines around the one that the frame is at.
SourceRange lines_around(const Frame& frame, uint32_t context);

// With numbers. Empty if the text is lost.
std::string show_source(const SourceRange& range, const Console& console);

} // namespace calf

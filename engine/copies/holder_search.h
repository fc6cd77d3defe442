#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <tuple>

#include "runtime/model/class.h"

namespace calf {

struct FileLine {
    bool operator<(const FileLine& other) const {
        return std::tie(file, line) < std::tie(other.file, other.line);
    }

    std::string file; // Empty if the place is not known.
    uint32_t line = 0;
};

// One of the places that have a count on a value.
struct Holder {
    enum class Kind : uint8_t {
        Variable,
        Parameter,
        Argument, // Of a built-in that is running.
        Element,
        Property,
        Captured,
        Loop,
        Constant, // Or a literal, or a default.
        Other,
    };

    Kind kind = Kind::Other;
    std::string path; // As code would name it, such as `$rows[0]->name`, or else in words.
    bool is_code = false;
    FileLine place; // Where its variable was last written, or its property declared.
    const Value* slot = nullptr;
    const Property* property = nullptr; // For a Property.
};

// A string's block, or the array.
const HeapCell& block_behind(const HeapCell& value);

// Shows `take` the holders, those that are nearest to the running code first, until it returns true.
// It runs no PHP code, and makes no deferred copy.
void search_for_holders(const HeapCell& wanted, const std::function<bool(const Holder&)>& take);

} // namespace calf

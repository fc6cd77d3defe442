#pragma once

#include <cstdint>
#include <optional>

#include "runtime/values/array.h"

namespace calf::zend {

// The inverse of ArrayKey::to_value().
inline ArrayKey key_in(const Value& key) {
    return key.is_int() ? key.as_int() : ArrayKey::verbatim(key.as_string());
}

inline std::optional<uint32_t> position_of_key(const Array& array, ArrayKey key) {
    const Value* element = array.find(key);
    return element != nullptr ? std::optional(array.position_of(*element)) : std::nullopt;
}

// What a HashPosition holds. C code copies those freely and never gives one back, so they cannot be updated
// when elements move. Each therefore stands for its element's key.
class Bookmarks {
public:
    // Never 0. There must be an element at `position`.
    uint64_t mark(const Array& array, uint32_t position);
    // Where the element is now, or where it was if it has gone.
    uint32_t find(const Array& array, uint64_t bookmark) const;
    void forget(ArrayKey key);

private:
    ArrayRef numbers_; // By key. Both are null until there is a bookmark.
    ArrayRef keys_;    // By number.
    uint32_t next_number_ = 0;
};

} // namespace calf::zend

#pragma once

#include <utility>

#include "runtime/values/array.h"

namespace calf {

// As Array::set(), for filling an array that was made with room, where most names are new.
inline void fill_in(Array& array, ArrayKey key, Value value) {
    Value* slot = key.is_string() ? array.claim_name(key.as_string()) : nullptr;
    if (slot == nullptr) return array.set(key, std::move(value));
    array.note_stored(value);
    slot->initialize(std::move(value));
}

} // namespace calf

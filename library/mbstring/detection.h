#pragma once

#include "library/mbstring/encoding.h"
#include "runtime/values/value.h"

namespace calf {

// From an array of names, or names separated by commas, in the running function's argument `number`.
Encodings parse_encodings(const Value& names, uint32_t number);

// The candidate in which `texts` are the most like ordinary writing. Null if `is_strict` and they are valid
// in none.
const Encoding* detect_encoding(std::span<const StringRef> texts, const Encodings& candidates,
                                bool is_strict);

} // namespace calf

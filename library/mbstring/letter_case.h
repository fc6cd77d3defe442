#pragma once

#include "library/mbstring/encoding.h"

namespace calf {

enum class LetterCase : uint8_t { Upper, Lower, Title, Folded };

// A simple mapping turns each character into one character; a full one may not, as "ß" into "SS".
enum class CaseMapping : uint8_t { Full, Simple };

StringRef convert_case(const String& text, const Encoding& encoding, LetterCase wanted, CaseMapping mapping);

} // namespace calf

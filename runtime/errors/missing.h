#pragma once

#include <cstdint>
#include <string_view>

namespace calf {

enum class Missing : uint8_t { Function, Class, Constant, Wrapper, Encoding, Hash, Driver };

// Comes before the error or warning that something is unknown. If PHP has it, the command can then say that
// the gap is calf's.
void note_missing(Missing kind, std::string_view name);

} // namespace calf

#pragma once

#include <optional>
#include <span>

#include "runtime/model/services.h"

namespace calf {

// The caller's code, with the bodies of these callees in place of their calls: see InlinedCall. Nothing if
// none of them can be inlined.
std::optional<HotCode> inline_calls(const Executable& caller, std::span<const HotCall> calls);

} // namespace calf

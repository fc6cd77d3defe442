#pragma once

#include <cstdint>
#include <optional>

#include "runtime/model/function.h"

namespace calf {

// The code of a function that is worth inlining: it is short, has no loop, and usually calls nothing.
struct SmallBody {
    static constexpr uint32_t kMostVariables = 16;

    static std::optional<SmallBody> of(const Function& function);

    bool changes(uint32_t variable) const { return (changed_variables >> variable & 1) != 0; }

    // What only a real call can run is a RESUME_CALL here, and what only such ops lead to is a NOP.
    Bytecode code;
    uint32_t changed_variables = 0;
};

} // namespace calf

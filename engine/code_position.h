#pragma once

#include <cstdint>
#include <optional>

#include "runtime/model/function.h"

namespace calf {

struct FunctionLine {
    const Function* function = nullptr;
    uint32_t line = 0; // 0 in a built-in.
};

// Where an instruction of a function is in the source, with the calls that it makes without a frame.
struct CodePosition {
    // Of user code.
    const FunctionLine& innermost() const { return inlined ? *inlined : own; }

    FunctionLine own;
    std::optional<FunctionLine> inlined;
    const Function* frameless_builtin = nullptr;
};

// For user code that has been prepared. Nothing if the address is that of none of its instructions.
std::optional<CodePosition> position_in(const Function& function, const Instruction* pc);

} // namespace calf

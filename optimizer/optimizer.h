#pragma once

#include "runtime/bytecode/bytecode.h"

namespace calf {

struct Function;

struct OptimizerOptions {
    bool optimize = true; // Dead code is removed and the frame laid out either way.
    bool moves = true;
};

// The function's body, ready to run. It may rely on the functions and classes that exist now.
Bytecode optimize(const Function& function, const OptimizerOptions& options);

} // namespace calf

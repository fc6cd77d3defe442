#pragma once

#include "runtime/bytecode/bytecode.h"

namespace calf {

struct Function;

struct OptimizerOptions {
    bool optimize = true; // Dead code is removed and the frame laid out either way.
    bool moves = true;
    bool call_analysis = true; // Knowing callees, and all that follows from it and from types.
    bool notes_types = false;  // For the dump.
    bool checks_types = false; // Against the values, at run time.
};

// The function's body, ready to run. It may rely on the functions and classes that exist now.
Bytecode optimize(const Function& function, const OptimizerOptions& options);

} // namespace calf

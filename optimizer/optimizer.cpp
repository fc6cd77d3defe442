#include "optimizer/optimizer.h"

#include "optimizer/dead_code.h"
#include "optimizer/frame_layout.h"
#include "optimizer/verifier.h"
#include "runtime/execution/function.h"

namespace calf {

Bytecode optimize(const Function& function, const OptimizerOptions& /*options*/) {
    Bytecode code = function.declaration.body;
    remove_dead_code(code);
    verify_after("dead-code removal", code);
    lay_out_frame(code);
    verify_after("frame layout", code);
    return code;
}

} // namespace calf

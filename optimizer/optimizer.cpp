#include "optimizer/optimizer.h"

#include <algorithm>
#include <optional>

#include "optimizer/call_binding.h"
#include "optimizer/copies.h"
#include "optimizer/dead_code.h"
#include "optimizer/frame_layout.h"
#include "optimizer/jumps.h"
#include "optimizer/moves.h"
#include "optimizer/verifier.h"

namespace calf {
namespace {

bool reaches_locals_by_name(const Op& op) {
    const bool is_global = (op.flags & kGlobal) != 0 || op.opcode == Opcode::FETCH_GLOBALS;
    return info(op.opcode).effect == Effect::SeesVariables && !is_global;
}

// Whether the ops show every use of the variables. A script's are globals, or its includer's.
bool has_private_variables(const Function& function, const Bytecode& code, const Callees& callees) {
    return function.declaration.kind != FunctionDeclaration::Kind::Script && !callees.may_see_caller() &&
           std::none_of(code.ops.begin(), code.ops.end(), reaches_locals_by_name);
}

void optimize_data_flow(const Function& function, Bytecode& code, const Callees& callees, bool moves) {
    const auto may_gain = [&](const Op& op) {
        return op.opcode == Opcode::VERIFY_RETURN_TYPE || (moves && is_move_candidate(function, op));
    };
    if (std::none_of(code.ops.begin(), code.ops.end(), may_gain)) return;
    if (!has_private_variables(function, code, callees)) return;
    std::optional<Ssa> ssa = Ssa::build(code);
    if (!ssa) return;

    const TypeRules rules(function, code, callees);
    const InferredTypes types(code, *ssa, rules);
    drop_proven_return_checks(code, *ssa, types, rules);
    if (moves) mark_moves(function, code, *ssa, types);
    verify_after("data-flow optimization", code);
}

void improve(const Function& function, Bytecode& code, const OptimizerOptions& options) {
    const Callees callees(function, code);
    specialise_sends(function, code, callees);
    thread_jumps(code);
    remove_dead_code(code);
    verify_after("jump threading", code);

    bind_calls(code, callees);
    verify_after("call binding", code);

    drop_needless_jumps(code);
    coalesce_copies(code);
    verify_after("dropping jumps and copies", code);

    optimize_data_flow(function, code, callees, options.moves);
    remove_nops(code);
}

} // namespace

Bytecode optimize(const Function& function, const OptimizerOptions& options) {
    Bytecode code = function.declaration.body;
    remove_dead_code(code);
    verify_after("dead-code removal", code);
    if (options.optimize) improve(function, code, options);
    lay_out_frame(code);
    verify_after("frame layout", code);
    return code;
}

} // namespace calf

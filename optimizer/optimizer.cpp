#include "optimizer/optimizer.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "optimizer/arms.h"
#include "optimizer/call_binding.h"
#include "optimizer/constants.h"
#include "optimizer/dead_code.h"
#include "optimizer/frame_layout.h"
#include "optimizer/jump_tables.h"
#include "optimizer/jumps.h"
#include "optimizer/known_constants.h"
#include "optimizer/moves.h"
#include "optimizer/proofs.h"
#include "optimizer/type_notes.h"
#include "optimizer/verifier.h"

namespace calf {
namespace {

// Deleting a branch sharpens types, which can decide another.
constexpr int kMostRounds = 3;

class Pipeline {
public:
    Pipeline(const Function& function, Bytecode& code, const OptimizerOptions& options)
        : function_(function),
          code_(code),
          options_(options),
          callees_(function, code, options.call_analysis) {}

    void run() {
        if (options_.call_analysis) {
            inline_known_constants(function_, code_);
            add_jump_tables(code_);
        }
        specialise_sends(function_, code_, callees_);
        return_arms_directly(code_);
        simplify_control_flow();
        if (has_private_variables(function_, code_, callees_)) {
            for (int round = 1; analyse_and_rewrite(round == kMostRounds); ++round) {
                simplify_control_flow();
            }
        }
        if (may_simplify_) simplify_control_flow();
        bind_calls(code_, callees_);
        verify_after("call binding", code_);

        drop_needless_jumps(code_);
        coalesce_arms(code_);
        remove_nops(code_);
        code_.assumptions = callees_.assumptions();
        code_.allows_inlining = options_.call_analysis;
    }

private:
    void simplify_control_flow() {
        thread_jumps(code_);
        remove_dead_code(code_);
        verify_after("jump threading", code_);
    }

    // Returns whether another round is due.
    bool analyse_and_rewrite(bool is_last_round) {
        std::optional<Ssa> ssa = Ssa::build(code_);
        if (!ssa) return false;
        const InferredTypes types(function_, code_, *ssa, callees_);

        if (options_.call_analysis) {
            const DecidedChecks checks = specialise_sends(function_, code_, callees_);
            const bool has_decided_branch = propagate_constants(code_, *ssa, types);
            if ((has_decided_branch || checks.on_elements) && !is_last_round) return true;
            may_simplify_ = has_decided_branch || checks.any;
            apply_proofs(*ssa, types);
        }
        if (options_.moves) mark_moves(function_, code_, *ssa, types);
        if (options_.notes_types) note_types(code_, *ssa, types);
        if (options_.checks_types) add_type_checks(code_, types);
        return false;
    }

    void apply_proofs(Ssa& ssa, const InferredTypes& types) {
        // Callers do not take on this body's assumptions.
        if (callees_.assumptions().empty()) function_.inferred_result = types.of_returned();
        may_simplify_ |= drop_proven_return_checks(code_, ssa, types);
        remove_dead_stores(code_, ssa, types);
        count_proven_arguments(code_, types);
        count_uncounted_variables(code_, ssa, types);
    }

    const Function& function_;
    Bytecode& code_;
    const OptimizerOptions& options_;
    Callees callees_;
    bool may_simplify_ = false; // The last round left dead code, or a jump to what is now a plain RETURN.
};

Bytecode body_of(const Function& function) {
    Bytecode code = function.declaration.body.unpacked();
    if (function.global_calls.empty()) return code;
    for (Op& op : code.ops) {
        const bool may_fall_back = op.opcode == Opcode::INIT_FCALL_BY_NAME && !op.op2.is_none();
        if (may_fall_back && std::ranges::count(function.global_calls, op.result.index) != 0)
            op.op1 = std::exchange(op.op2, {});
    }
    return code;
}

} // namespace

Bytecode optimize(const Function& function, const OptimizerOptions& options) {
    Bytecode code = body_of(function);
    if (options.optimize) {
        Pipeline(function, code, options).run();
    } else {
        remove_dead_code(code);
    }
    lay_out_frame(code);
    verify_after("frame layout", code);
    return code;
}

} // namespace calf

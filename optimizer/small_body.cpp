#include "optimizer/small_body.h"

#include <algorithm>

#include "optimizer/callees.h"
#include "optimizer/operands.h"
#include "runtime/model/class.h"

namespace calf {
namespace {

constexpr uint32_t kMostInlinedOps = 40;

bool has_plain_signature(const Function& function) {
    const FunctionDeclaration& declaration = function.declaration;
    const bool is_named = declaration.kind == FunctionDeclaration::Kind::Function ||
                          declaration.kind == FunctionDeclaration::Kind::Method;
    // These get other arguments than were sent.
    const bool stands_in = function.scope != nullptr && (&function == function.scope->magic.call ||
                                                         &function == function.scope->magic.call_static);
    return is_named && !stands_in && function.reference_mask == 0 && !declaration.is_variadic();
}

bool can_run_inline(const Function& function, const Op& op, const OpHistory& history) {
    if (op.opcode == Opcode::DO_ICALL) return history.is_frameless;
    if (op.opcode == Opcode::VERIFY_RETURN_TYPE &&
        (op.op1.is_none() || (function.declaration.return_type.mask & may_be::kStatic) != 0))
        return false;
    const auto needs_frame = [&](const OperandUse& used) {
        return used.operand.kind == OperandKind::Static ||
               (used.operand.kind == OperandKind::This && !has_own_this(function));
    };
    return has_trait(op.opcode, trait::Inlines) && std::ranges::none_of(operands_of(op), needs_frame);
}

// How often a call is made shows at its DO, and what is made for a THROW is rare.
bool spoils_inlining(const Function& function, const Bytecode& code, uint32_t index) {
    const Op& op = code.ops[index];
    bool loops = false;
    for_each_jump_target(code, op, [&](uint32_t target) { loops = loops || target <= index; });
    const OpHistory history = function.executable->history_of(index);
    if (loops || can_run_inline(function, op, history)) return loops || history.is_polymorphic;
    const bool is_judged_elsewhere = op.opcode == Opcode::THROW || op.opcode == Opcode::CHECK_TYPE ||
                                     (is_part_of_call(op.opcode) && !has_trait(op.opcode, trait::MakesCall));
    return history.is_usual && !is_judged_elsewhere;
}

void keep_inline_paths(const Function& function, Bytecode& code) {
    Flags is_reached(code.ops.size() + 1);
    is_reached[0] = true;
    for (uint32_t index = 0; index < code.ops.size(); ++index) {
        Op& op = code.ops[index];
        if (!is_reached[index] || op.opcode == Opcode::CHECK_TYPE) {
            op = Op{};
        } else if (!can_run_inline(function, op, function.executable->history_of(index))) {
            replace_op(op, Opcode::RESUME_CALL);
        }
        if (!is_reached[index]) continue;
        for_each_jump_target(code, op, [&](uint32_t target) { is_reached[target] = true; });
        if (info(op.opcode).can_continue()) is_reached[index + 1] = true;
    }
}

uint32_t find_changed_variables(const Bytecode& code) {
    uint32_t changed = 0;
    for (const Op& op : code.ops) {
        if (has_trait(op.opcode, trait::Receives)) continue;
        for_each_operand(op, OperandKind::Variable, [&](Access access) {
            const bool only_reads = access.use == Use::Read || access.use == Use::Peek ||
                                    access.use == Use::ReadOnJump || access.use == Use::Send;
            if (!only_reads) changed |= uint32_t{1} << access.index;
        });
    }
    return changed;
}

} // namespace

std::optional<SmallBody> SmallBody::of(const Function& function) {
    const Bytecode& packed = function.executable->bytecode;
    if (packed.packed_ops.size() > kMostInlinedOps || packed.variables.size() > kMostVariables)
        return std::nullopt;
    if (!has_plain_signature(function) || !packed.handlers.empty() || !packed.inlined_calls.empty())
        return std::nullopt;

    Bytecode code = packed.unpacked();
    for (uint32_t index = 0; index < code.ops.size(); ++index) {
        if (spoils_inlining(function, code, index)) return std::nullopt;
    }
    keep_inline_paths(function, code);
    if (std::ranges::count(code.ops, Opcode::RETURN, &Op::opcode) == 0) return std::nullopt;
    const uint32_t changed = find_changed_variables(code);
    return SmallBody{std::move(code), changed};
}

} // namespace calf

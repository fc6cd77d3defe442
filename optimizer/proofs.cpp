#include "optimizer/proofs.h"

#include <algorithm>
#include <span>

namespace calf {
namespace {

// For each temporary, whether it only ever holds $this, which passes a method's `static` return type.
Flags find_copies_of_this(const Function& function, const Bytecode& code) {
    if ((function.declaration.return_type.mask & may_be::kStatic) == 0 || !has_own_this(function)) return {};
    Flags is_this(code.temporaries.size(), true);
    for (const Op& op : code.ops) {
        if (op.opcode == Opcode::QM_ASSIGN && op.op1.kind == OperandKind::This) continue;
        if (op.result.is_temporary()) is_this[op.result.index] = false;
    }
    return is_this;
}

// An override may only widen a parameter's type, so what passes the known method passes that too.
bool is_proven_argument(const ValueType& argument, const Callee& callee, uint32_t position) {
    const Function* function = callee.function;
    if (function == nullptr || position >= function->parameter_count ||
        function->takes_by_reference(position))
        return false;
    if (function->is_builtin()) {
        return !callee.may_be_overridden && position < function->plain_masks.size() &&
               is_within(value_of(argument).mask, function->plain_masks[position]);
    }
    const Parameter& parameter = function->declaration.parameters[position];
    return satisfies(value_of(argument), parameter.type, function->scope);
}

} // namespace

bool drop_proven_return_checks(Bytecode& code, Ssa& ssa, const InferredTypes& types) {
    if (!types.function().declaration.return_type.is_declared()) return false;
    bool has_dropped = false;
    const Flags is_this = find_copies_of_this(types.function(), code);
    const std::span<Op> ops = code.ops;
    for (uint32_t index = 0; index < ops.size(); ++index) {
        const Op& op = ops[index];
        if (op.opcode != Opcode::VERIFY_RETURN_TYPE || op.op1.is_none()) continue;
        const bool returns_this = !is_this.empty() && op.op1.is_temporary() && is_this[op.op1.index];
        if (!returns_this && !types.rules().passes_return_check(types.type_of_operand(index, 0))) continue;
        ssa.remove_op(code, index);
        has_dropped = true;
    }
    return has_dropped;
}

void count_proven_arguments(Bytecode& code, const InferredTypes& types) {
    struct Arguments {
        uint32_t sent = 0;
        uint32_t proven = 0;
    };
    SmallVector<Arguments, 64> calls(code.temporaries.size());
    const std::span<Op> ops = code.ops;
    for (uint32_t index = 0; index < ops.size(); ++index) {
        Op& op = ops[index];
        if (sends_by_position(op)) {
            Arguments& call = calls[op.op3.index];
            call.sent = op.extended + 1;
            const bool is_next = op.extended == call.proven;
            if (is_next &&
                is_proven_argument(types.type_of_operand(index, 0), types.callee(op.op3), op.extended))
                ++call.proven;
        } else if (op.opcode == Opcode::DO_FCALL) {
            const auto [sent, proven] = calls[op.op1.index];
            // A built-in checks all of its arguments, or none.
            const Function* callee = types.callee(op.op1).function;
            const bool is_of_use =
                proven != 0 &&
                (!callee->is_builtin() || (proven == sent && sent >= callee->declaration.required_count));
            op.extended = is_of_use ? proven : 0;
        }
    }
}

// What a parameter was passed does not count: its RECV redefines it before any return.
void count_uncounted_variables(Bytecode& code, const Ssa& ssa, const InferredTypes& types) {
    uint32_t counted = 0;
    const std::span<Op> ops = code.ops;
    for (uint32_t index = 0; index < ops.size(); ++index) {
        for_each_operand(ops[index], OperandKind::Variable, [&](Access access) {
            const uint32_t definition = ssa.defined_by(index, access.position);
            if (definition == kNoIndex || (types.of_definition(definition).mask & may_be::kCounted) == 0)
                return;
            counted = std::max(counted, access.index + 1);
        });
    }
    for (Op& op : code.ops) {
        if (op.opcode == Opcode::RETURN) op.extended = static_cast<uint32_t>(code.variables.size()) - counted;
    }
}

} // namespace calf

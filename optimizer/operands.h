#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "runtime/bytecode/bytecode.h"
#include "runtime/support/small_vector.h"

// Questions about one op, answered from the opcode table.
namespace calf {

// Stands for no op, block, definition or other index.
inline constexpr uint32_t kNoIndex = UINT32_MAX;

// A list of indexes, or an index for each op, block or other such thing.
using Indexes = SmallVector<uint32_t, 64>;
using Flags = SmallVector<bool, 128>;

struct OperandUse {
    Operand operand;
    Use use;
};

inline std::array<OperandUse, 3> operands_of(const Op& op) {
    const std::array<Use, 3>& uses = info(op.opcode).operands;
    return {{{op.op1, uses[0]}, {op.op2, uses[1]}, {op.op3, uses[2]}}};
}

// One variable or temporary among an op's operands.
struct Access {
    size_t position; // 0, 1 or 2.
    uint32_t index;
    Use use;
};

// Calls `visit` with an Access for each operand of that kind. Most ops have one or none.
template <typename Visit>
void for_each_operand(const Op& op, OperandKind kind, Visit visit) {
    const std::array<Use, 3>& uses = info(op.opcode).operands;
    if (op.op1.kind == kind) visit(Access{0, op.op1.index, uses[0]});
    if (op.op2.kind == kind) visit(Access{1, op.op2.index, uses[1]});
    if (op.op3.kind == kind) visit(Access{2, op.op3.index, uses[2]});
}

// Its own, and those in its jump table.
template <typename Visit>
void for_each_jump_target(const Bytecode& code, const Op& op, Visit visit) {
    if (info(op.opcode).has_target()) visit(op.target);
    if (!info(op.opcode).has_jump_table()) return;
    for (const uint32_t target : code.jump_tables[op.extended].targets) {
        visit(target);
    }
}

inline bool has_second_result(const Op& op) {
    return op.op2.is_temporary() && info(op.opcode).operands[1] == Use::Define;
}

// The result and the second result. Either may be none.
inline std::array<Operand, 2> results_of(const Op& op) {
    return {op.result, has_second_result(op) ? op.op2 : Operand{}};
}

// The handler whose region the op is in. A TRY opens its own handler's region.
inline uint32_t region_of(const Op& op) {
    return op.opcode == Opcode::TRY ? op.extended : op.handler;
}

// From an INIT to its DO.
inline bool is_part_of_call(Opcode opcode) {
    using namespace trait;
    return has_trait(opcode, StartsCall | Sends | PreparesCall | MakesCall | DropsCall);
}

// Replaces an op by one with no operands, at the same line and under the same handler.
inline void replace_op(Op& op, Opcode opcode) {
    op = Op{.opcode = opcode, .target = op.target, .handler = op.handler, .line = op.line};
}

// Replaces an op by one that gives `source` as its result.
inline void replace_by_copy(Op& op, Operand source) {
    const Operand result = op.result;
    replace_op(op, Opcode::QM_ASSIGN);
    op.result = result;
    op.op1 = source;
}

inline Operand add_constant(Bytecode& code, Value value) {
    code.constants.push_back(std::move(value));
    return {OperandKind::Const, static_cast<uint32_t>(code.constants.size() - 1)};
}

} // namespace calf

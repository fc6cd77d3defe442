#include "optimizer/last_uses.h"

#include <optional>
#include <span>

#include "optimizer/effects.h"
#include "optimizer/index_lists.h"
#include "runtime/moves/flags.h"
#include "runtime/moves/liveness.h"

namespace calf {
namespace {

constexpr TypeMask kMovable = may_be::kArray | may_be::kString;
constexpr int kMostOpsToStore = 12;
constexpr Effects kLooksOutside = may::kCallUnknownCode | may::kLoadCode | may::kTouchGlobals |
                                  may::kReadProperties | may::kWriteProperties;

bool reads_part(Opcode opcode) {
    using enum Opcode;
    return opcode == FETCH_DIM_R || opcode == FETCH_OBJ_R || opcode == FETCH_STATIC_PROP_R ||
           opcode == COALESCE;
}

bool stores_part(const Op& store) {
    return store.opcode != Opcode::RETURN && store.opcode != Opcode::ASSIGN;
}

class LastUseMarker {
public:
    LastUseMarker(const Function& function, Bytecode& code, const Callees& callees)
        : function_(function),
          code_(code),
          callees_(callees),
          sends_(code.temporaries.size()),
          is_part_(code.temporaries.size()) {}

    void run() {
        const std::span<Op> ops = code_.ops;
        for (uint32_t index = 0; index < ops.size(); ++index) {
            Op& op = ops[index];
            if (has_trait(op.opcode, trait::Sends)) {
                if (may_send_movable(op)) sends_.add(op.op3.index, index);
            } else if (has_trait(op.opcode, trait::MakesCall)) {
                if (!sends_[op.op1.index].is_empty()) mark_call(index);
            } else if (reads_part(op.opcode)) {
                is_part_[op.result.index] = true;
            } else if (op.opcode == Opcode::ASSIGN) {
                mark_assignment(index);
            } else if (op.op1.is_variable() && extends_op1(op) && is_dead_after(index, op.op1)) {
                op.is_last_use = true;
            }
        }
    }

private:
    static bool extends_op1(const Op& op) {
        using enum Opcode;
        const bool joins = op.opcode == CONCAT || op.opcode == ROPE_INIT || op.opcode == ADD_ARRAY_UNPACK;
        return (joins || (op.opcode == ADD && op.op2.is_temporary())) && op.op1 != op.op2;
    }

    static bool admits_movable(const Parameter* parameter) {
        return parameter == nullptr || (parameter->type.plain_mask() & kMovable) != 0;
    }

    bool is_dead_after(uint32_t op, Operand variable) {
        if (!variable.is_variable()) return false;
        if (!liveness_) liveness_.emplace(function_.declaration, code_);
        return !liveness_->next_read(op, variable.index);
    }

    bool may_send_movable(const Op& op) const {
        const bool sends_value = op.opcode == Opcode::SEND_VAL || op.opcode == Opcode::SEND_VAL_EX;
        if (sends_value ? !op.op1.is_temporary() || !is_part_[op.op1.index]
                        : !sends_variable(op.opcode) || !op.op1.is_variable()) {
            return false;
        }
        if (op.op1.is_variable() && op.op1.index < function_.parameter_count &&
            !admits_movable(function_.parameter_at(op.op1.index))) {
            return false;
        }
        const Callee& callee = callees_[op.op3];
        if (callee.function == nullptr || callee.may_be_overridden) return true;
        if (callee.function->is_builtin() && (callee.function->declaration.traits & kReusesArgument) == 0)
            return false;
        return !op.op2.is_none() || admits_movable(callee.function->parameter_at(op.extended));
    }

    void mark_call(uint32_t index) {
        Op& call = code_.ops[index];
        const Callee& callee = callees_[call.op1];
        const bool is_builtin = callee.function != nullptr && callee.function->is_builtin();
        const Op* store = is_builtin ? nullptr : store_of_result(index);
        for (const uint32_t at : sends_[call.op1.index]) {
            Op& send = code_.ops[at];
            if (is_dead_after(index, send.op1)) {
                send.is_last_use = true;
                call.flags |= kMove;
            } else if (send.op1.is_temporary() && store != nullptr && stores_part(*store)) {
                call.flags |= kMove;
            }
        }
        if ((call.flags & kMove) != 0 && store != nullptr && needs_effects(*store) &&
            (effects_of(callee) & kLooksOutside) == 0) {
            call.is_self_contained = true;
        }
    }

    // A function's own variables are out of its callee's reach anyway.
    bool needs_effects(const Op& store) const {
        return function_.declaration.kind == FunctionDeclaration::Kind::Script || stores_part(store);
    }

    // The assignment or return that comes next, past the fetches of its place.
    const Op* store_of_result(uint32_t call) const {
        using enum Opcode;
        const Op* op = &code_.ops[call + 1];
        for (int followed = 0; followed < kMostOpsToStore && code_.ops[call].result.is_temporary();
             ++followed) {
            switch (op->opcode) {
            case ASSIGN:
            case ASSIGN_DIM:
            case ASSIGN_OBJ:
            case ASSIGN_STATIC_PROP:
            case RETURN:
                return op;
            case JMP:
                op = &code_.ops[op->target];
                break;
            case QM_ASSIGN:
            case VERIFY_RETURN_TYPE:
            case FETCH_DIM_W:
            case FETCH_OBJ_W:
            case FETCH_STATIC_PROP_W:
                ++op;
                break;
            default:
                return nullptr;
            }
        }
        return nullptr;
    }

    void mark_assignment(uint32_t index) {
        Op& op = code_.ops[index];
        if (op.op1.is_variable() && op.op1 != op.op2 && is_dead_after(index, op.op2)) op.flags |= kMove;
    }

    const Function& function_;
    Bytecode& code_;
    const Callees& callees_;
    std::optional<Liveness> liveness_;
    IndexLists sends_; // For each call, the SENDs that may have an array or a string.
    Flags is_part_;    // For each temporary: may it be an element or a property?
};

} // namespace

void mark_last_uses(const Function& function, Bytecode& code, const Callees& callees) {
    LastUseMarker(function, code, callees).run();
}

} // namespace calf

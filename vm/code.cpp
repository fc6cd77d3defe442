#include "vm/code.h"

#include <new>
#include <utility>

#include "runtime/support/byte_count.h"
#include "runtime/support/small_vector.h"
#include "vm/dispatch/dispatch.h"
#include "vm/hot_calls.h"
#include "vm/machine.h"

namespace calf {

class Lowering {
public:
    Lowering(const Function& function, Code& code)
        : function_(function), code_(code), bytecode_(code.bytecode), ops_(code.bytecode.ops) {}

    void run() {
        number_instructions();
        allocate_block();
        argument_counts_.resize(bytecode_.temporaries.size());
        chain_heads_.resize(bytecode_.temporaries.size());
        auto inlined = bytecode_.inlined_calls.begin();
        for (uint32_t index = 0; index < ops_.size(); ++index) {
            if (inlined != bytecode_.inlined_calls.end() && inlined->end == index) ++inlined;
            note_call(ops_[index]);
            if (!has_instruction(index)) continue;
            lower(index, inlined != bytecode_.inlined_calls.end() && index >= inlined->first);
            if (ops_[index].opcode == Opcode::ENTER_INLINE)
                set_guard(*code_.instruction_for(index), *inlined);
        }
    }

private:
    bool has_instruction(uint32_t index) const {
        const Op& op = ops_[index];
        const bool is_in_place = op.opcode == Opcode::SEND_VAL && op.op1.is_temporary() && op.op2.is_none() &&
                                 bytecode_.temporaries[op.op1.index].slot == bytecode_.argument_slot(op);
        return !is_in_place && !has_trait(op.opcode, trait::NoInstruction);
    }

    void number_instructions() {
        code_.addresses_.reserve(ops_.size());
        code_.origins_.reserve(ops_.size());
        for (uint32_t index = 0; index < ops_.size(); ++index) {
            code_.addresses_.push_back(static_cast<uint32_t>(code_.origins_.size()));
            if (has_instruction(index)) code_.origins_.push_back(index);
        }
    }

    // The bytecode keeps the counts on the constants.
    void allocate_block() {
        const size_t instruction_bytes = code_.origins_.size() * sizeof(Instruction);
        code_.block_.reset(new char[instruction_bytes + bytecode_.constants.size() * sizeof(Value)]);
        code_.instructions_ = reinterpret_cast<Instruction*>(code_.block_.get());
        constants_ = reinterpret_cast<Value*>(code_.block_.get() + instruction_bytes);
        for (size_t index = 0; index < bytecode_.constants.size(); ++index) {
            constants_[index].set_bits(bytecode_.constants[index]);
        }
    }

    void note_call(const Op& op) {
        if (has_trait(op.opcode, trait::StartsCall))
            argument_counts_[(op.opcode == Opcode::NEW ? op.op2 : op.result).index] = op.extended;
        if (op.opcode == Opcode::SEND_UNPACK) argument_counts_[op.op3.index] = kAnyCount;
    }

    int32_t offset_of(Operand operand, const Instruction& instruction) const {
        switch (operand.kind) {
        case OperandKind::Const:
            return distance(instruction, constants_ + operand.index);
        case OperandKind::Temporary:
            return slot_offset(bytecode_.temporaries[operand.index].slot);
        case OperandKind::Variable:
            return slot_offset(operand.index);
        default:
            return static_cast<int32_t>(operand.index * sizeof(Value)); // The frame starts with its $this.
        }
    }

    static int32_t distance(const Instruction& from, const void* to) {
        return static_cast<int32_t>(static_cast<const char*>(to) - reinterpret_cast<const char*>(&from));
    }

    void lower(uint32_t index, bool is_inlined) {
        const Op& op = ops_[index];
        Instruction& instruction = *new (code_.instructions_ + code_.addresses_[index]) Instruction{
            .opcode = op.opcode,
            .flags = op.flags,
            .kind1 = op.op1.kind,
            .kind2 = op.op2.kind,
            .kind3 = op.op3.kind,
            .gives_result = !op.result.is_none(),
            .is_inlined = is_inlined,
            .extended = op.extended,
        };
        instruction.op1 = offset_of(op.op1, instruction);
        instruction.op2 = offset_of(op.op2, instruction);
        instruction.op3 = offset_of(op.op3, instruction);
        instruction.result = offset_of(op.result, instruction);
        if (info(op.opcode).has_target())
            instruction.target = distance(instruction, code_.instruction_for(op.target));
        if (has_trait(op.opcode, trait::Sends)) instruction.result = slot_offset(bytecode_.argument_slot(op));
        precompute(op, instruction);
        if (has_trait(op.opcode, trait::HoldsConstant)) move_constant_in(instruction);
        set_variant(instruction, kUnselectedVariant);
    }

    static void set_guard(const Instruction& enter, const InlinedCall& call) {
        enter.cache.cleared_count = call.cleared_count;
        enter.cache.found = call.receiver != nullptr ? static_cast<const void*>(call.receiver) : call.callee;
    }

    static void move_constant_in(Instruction& instruction) {
        if (instruction.kind1 != OperandKind::Const && instruction.kind2 != OperandKind::Const) return;
        int32_t& offset = instruction.kind1 == OperandKind::Const ? instruction.op1 : instruction.op2;
        (new (&instruction.cache) Value)->set_bits(instruction.constant(offset));
        offset = kHeldConstant;
    }

    // Puts into the instruction what its handler would otherwise look up each time.
    void precompute(const Op& op, Instruction& instruction) {
        if (has_trait(op.opcode, trait::MakesCall)) {
            precompute_call(op, instruction);
        } else if (op.opcode == Opcode::RETURN) {
            instruction.extended = static_cast<uint32_t>(bytecode_.variables.size()) - op.extended;
        } else if ((op.opcode == Opcode::POST_INC || op.opcode == Opcode::POST_DEC) && op.result.is_none()) {
            instruction.opcode = op.opcode == Opcode::POST_INC ? Opcode::PRE_INC : Opcode::PRE_DEC;
        } else if (op.opcode == Opcode::CONCAT) {
            reserve_room(op, instruction);
        } else if (info(op.opcode).has_jump_table()) {
            precompute_jumps(bytecode_.jump_tables[op.extended], instruction);
        } else if (!instruction.is_inlined) {
            precompute_types(op, instruction);
        }
    }

    // An inlined op has its own function's already.
    void precompute_types(const Op& op, Instruction& instruction) const {
        const FunctionDeclaration& declaration = function_.declaration;
        if (has_trait(op.opcode, trait::Receives) || op.opcode == Opcode::RECV_VARIADIC) {
            instruction.extended = declaration.parameters[op.op1.index].type.plain_mask();
        } else if (op.opcode == Opcode::VERIFY_RETURN_TYPE) {
            instruction.extended =
                declaration.return_type.plain_mask() | (declaration.return_type.mask & may_be::kStatic);
        }
    }

    // The first CONCAT of `$a . $b . $c` leaves room for the rest, in `extended`.
    void reserve_room(const Op& op, Instruction& instruction) {
        constexpr uint32_t kUsualLength = 12;
        Instruction* head = op.op1.is_temporary() ? chain_heads_[op.op1.index] : nullptr;
        chain_heads_[op.result.index] = head != nullptr ? head : &instruction;
        if (head == nullptr) return;
        const bool is_literal = op.op2.is_const() && bytecode_.constants[op.op2.index].is_string();
        head->extended += is_literal ? bytecode_.constants[op.op2.index].as_string().size() : kUsualLength;
    }

    void precompute_jumps(const JumpTable& table, Instruction& instruction) const {
        std::vector<int32_t>& targets = code_.jump_targets_.emplace_back();
        targets.reserve(table.targets.size());
        for (const uint32_t target : table.targets) {
            targets.push_back(target < ops_.size() ? distance(instruction, code_.instruction_for(target))
                                                   : 0);
        }
        instruction.cache.targets = targets.data();
        instruction.cache.cases = table.cases.get();
    }

    void precompute_call(const Op& op, Instruction& instruction) const {
        instruction.op3 = static_cast<int32_t>(op.extended);
        instruction.extended = argument_counts_[op.op1.index];
        const bool counts_calls =
            op.opcode != Opcode::DO_ICALL && !op.op2.is_const() && !function_.declaration.is_generator;
        instruction.calls_until_hot = counts_calls ? machine().hot_call_count : 0;
        if (op.opcode == Opcode::DO_FCALL) return;
        instruction.cache.function = bytecode_.temporaries[op.op1.index].callee;
        if (op.opcode == Opcode::DO_ICALL && bytecode_.allows_inlining && op.result.is_temporary()) {
            const auto twins = instruction.cache.function->declaration.frameless;
            const uint32_t count = instruction.extended;
            if (count != 0 && count <= twins.size()) instruction.cache.frameless = twins[count - 1];
        }
    }

    const Function& function_;
    Code& code_;
    const Bytecode& bytecode_;
    const std::vector<Op>& ops_;
    Value* constants_ = nullptr;
    SmallVector<uint32_t, 64> argument_counts_; // For each call's temporary.
    SmallVector<Instruction*, 64> chain_heads_; // For each CONCAT's.
};

Code::Code(const Function& function, Bytecode laid_out) {
    bytecode = std::move(laid_out);
    Lowering(function, *this).run();
    for (const Op& op : bytecode.ops) {
        if (!has_trait(op.opcode, trait::Receives) || op.op1.index != leading_receives_) break;
        ++leading_receives_;
    }
    bytecode.pack();
    charge_ = HeapCharge(sizeof(Function) + sizeof(Code) + instructions().size_bytes() +
                         bytecode.byte_count() + byte_count_of(bytecode.constants, origins_, addresses_));
}

OpHistory Code::history_of(uint32_t op) const {
    const Instruction& instruction = *instruction_for(op);
    if (op_index(&instruction) != op) return {};
    OpHistory history{.is_usual = instruction.variant != kUnselectedVariant,
                      .is_polymorphic = instruction.is_polymorphic};
    if (instruction.opcode == Opcode::DO_ICALL) {
        history.is_frameless = instruction.cache.frameless != nullptr;
    } else if (has_trait(instruction.opcode, trait::MakesCall)) {
        history.is_usual = is_warm(instruction);
    } else if (instruction.opcode == Opcode::INIT_METHOD_CALL) {
        history.receiver = instruction.cache.cls;
        history.method = instruction.cache.function;
    }
    return history;
}

void take_cache_of(const Instruction& original, const Instruction& copy) {
    if (copy.opcode != original.opcode) return;
    if (copy.opcode == Opcode::DO_ICALL) {
        const_cast<Instruction&>(copy).kind2 = original.kind2;
        copy.cache.function = original.cache.function;
    } else if (copy.cache.is_empty()) {
        copy.cache = original.cache;
    }
}

} // namespace calf

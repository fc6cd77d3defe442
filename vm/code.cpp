#include "vm/code.h"

#include <new>
#include <utility>

#include "runtime/support/byte_count.h"
#include "vm/dispatch/dispatch.h"

namespace calf {

class Lowering {
public:
    Lowering(const Function& function, Code& code)
        : function_(function), code_(code), bytecode_(code.bytecode), ops_(code.bytecode.ops) {}

    void run() {
        number_instructions();
        allocate_block();
        argument_counts_.resize(bytecode_.temporaries.size());
        for (uint32_t index = 0; index < ops_.size(); ++index) {
            note_call(ops_[index]);
            if (has_instruction(index)) lower(index);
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
        const Operand call = op.opcode == Opcode::NEW ? op.op2 : op.result;
        if (call.is_temporary() && bytecode_.temporaries[call.index].kind == TemporaryKind::Call) {
            argument_counts_[call.index] = op.extended;
        }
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
            return 0; // Where $this is.
        }
    }

    static int32_t distance(const Instruction& from, const void* to) {
        return static_cast<int32_t>(static_cast<const char*>(to) - reinterpret_cast<const char*>(&from));
    }

    void lower(uint32_t index) {
        const Op& op = ops_[index];
        Instruction& instruction = *new (code_.instructions_ + code_.addresses_[index]) Instruction{
            .opcode = op.opcode,
            .flags = op.flags,
            .kind1 = op.op1.kind,
            .kind2 = op.op2.kind,
            .kind3 = op.op3.kind,
            .result_kind = op.result.kind,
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
        // See settle_bound_call().
        const bool has_to_settle =
            op.opcode == Opcode::DO_UCALL || (op.opcode == Opcode::DO_ICALL && op.op2.is_const());
        set_variant(instruction, has_to_settle ? kGeneralVariant : kUnselectedVariant);
    }

    static void move_constant_in(Instruction& instruction) {
        if (instruction.kind1 != OperandKind::Const && instruction.kind2 != OperandKind::Const) return;
        int32_t& offset = instruction.kind1 == OperandKind::Const ? instruction.op1 : instruction.op2;
        (new (&instruction.cache) Value)->set_bits(instruction.constant(offset));
        offset = kHeldConstant;
    }

    // Puts into the instruction what its handler would otherwise look up each time.
    void precompute(const Op& op, Instruction& instruction) const {
        const FunctionDeclaration& declaration = function_.declaration;
        if (has_trait(op.opcode, trait::MakesCall)) {
            precompute_call(op, instruction);
        } else if (op.opcode == Opcode::RETURN) {
            instruction.extended = static_cast<uint32_t>(bytecode_.variables.size()) - op.extended;
        } else if ((op.opcode == Opcode::POST_INC || op.opcode == Opcode::POST_DEC) && op.result.is_none()) {
            instruction.opcode = op.opcode == Opcode::POST_INC ? Opcode::PRE_INC : Opcode::PRE_DEC;
        } else if (has_trait(op.opcode, trait::Receives)) {
            instruction.extended = declaration.parameters[op.op1.index].type.plain_mask();
        } else if (op.opcode == Opcode::VERIFY_RETURN_TYPE) {
            instruction.extended =
                declaration.return_type.plain_mask() | (declaration.return_type.mask & may_be::kStatic);
        } else if (info(op.opcode).has_jump_table()) {
            precompute_jumps(bytecode_.jump_tables[op.extended], instruction);
        }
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
    std::vector<uint32_t> argument_counts_; // For each call's temporary.
};

Code::Code(const Function& function, Bytecode laid_out) {
    bytecode = std::move(laid_out);
    bytecode.constants.shrink_to_fit(); // Now, so that pack() leaves them where an inline body points.
    Lowering(function, *this).run();
    inline_body_ = make_inline_body(function, bytecode);
    for (const Op& op : bytecode.ops) {
        if (!has_trait(op.opcode, trait::Receives) || op.op1.index != leading_receives_) break;
        ++leading_receives_;
    }
    bytecode.pack();
    charge_ = HeapCharge(sizeof(Function) + sizeof(Code) + instructions().size_bytes() +
                         bytecode.byte_count() + byte_count_of(bytecode.constants, origins_, addresses_));
}

} // namespace calf

#include "vm/code.h"

#include <new>
#include <utility>

#include "runtime/classes/properties.h"
#include "runtime/moves/flags.h"
#include "vm/frameless.h"
#include "vm/site_caches.h"
#include "vm/variants.h"

namespace calf {
namespace {

bool fits(Shape shape, OperandKind kind, bool is_own_this) {
    switch (shape) {
    case Shape::Any:
        return true;
    case Shape::None:
        return kind == OperandKind::None;
    case Shape::Const:
        return kind == OperandKind::Const;
    case Shape::Temporary:
        return kind == OperandKind::Temporary;
    case Shape::Variable:
        return kind == OperandKind::Variable;
    case Shape::Slot:
        return kind == OperandKind::Temporary || kind == OperandKind::Variable || kind == OperandKind::This;
    case Shape::This:
        return is_own_this;
    }
    return false;
}

} // namespace

class Lowering {
public:
    Lowering(const Function& function, Code& code)
        : function_(function), code_(code), bytecode_(code.bytecode), ops_(code.bytecode.ops) {}

    void run() {
        mark_jump_targets();
        number_instructions();
        allocate_block();
        argument_counts_.resize(bytecode_.temporaries.size());
        for (uint32_t index = 0; index < ops_.size(); ++index) {
            note_call(ops_[index]);
            if (has_instruction(index)) lower(index);
        }
    }

private:
    void mark_jump_targets() {
        is_target_.resize(ops_.size() + 1);
        for (const Op& op : ops_) {
            if (info(op.opcode).has_target()) is_target_[op.target] = true;
        }
        for (const JumpTable& table : bytecode_.jump_tables) {
            for (const uint32_t target : table.targets) {
                if (target < ops_.size()) is_target_[target] = true;
            }
        }
    }

    // The op that takes this one's result right away, if there is one.
    const Op* consumer_of(uint32_t index, Operand Op::*operand) const {
        const Op& op = ops_[index];
        if (index + 1 == ops_.size() || !op.result.is_temporary()) return nullptr;
        return ops_[index + 1].*operand == op.result ? &ops_[index + 1] : nullptr;
    }

    //   T1 = ADD a b; SEND_VAL T1   becomes   argument = ADD a b
    bool computes_argument(uint32_t index) const {
        const Op* send = consumer_of(index, &Op::op1);
        return send != nullptr && send->opcode == Opcode::SEND_VAL && !is_target_[index + 1] &&
               info(ops_[index].opcode).flow == Flow::Next;
    }

    bool has_instruction(uint32_t index) const {
        const Opcode opcode = ops_[index].opcode;
        if (opcode == Opcode::NOP || opcode == Opcode::TRY || opcode == Opcode::INIT_FCALL) return false;
        return index == 0 || !computes_argument(index - 1);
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
        if (op.opcode == Opcode::INIT_FCALL) argument_counts_[op.result.index] = op.extended;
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

    int32_t argument_offset(const Op& send) const {
        return slot_offset(bytecode_.temporaries[send.op3.index].slot + kFrameHeaderSlots + send.extended);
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
        if (is_send(op.opcode)) instruction.result = argument_offset(op);
        if (computes_argument(index)) instruction.result = argument_offset(ops_[index + 1]);
        precompute(op, instruction);
        instruction.variant = choose_variant(index, bind_own_member(op, instruction));
        // See settle_bound_call().
        const bool can_be_linked = op.opcode == Opcode::DO_UCALL && !function_.declaration.is_generator;
        if (can_be_linked || (op.opcode == Opcode::DO_ICALL && op.op2.is_const())) {
            instruction.target = std::exchange(instruction.variant, kGeneralVariant);
        }
    }

    // Puts into the instruction what its handler would otherwise look up each time.
    void precompute(const Op& op, Instruction& instruction) const {
        const FunctionDeclaration& declaration = function_.declaration;
        if (ends_call(op.opcode)) {
            precompute_call(op, instruction);
        } else if (op.opcode == Opcode::RETURN) {
            instruction.op2 = slot_offset(static_cast<uint32_t>(bytecode_.variables.size()) - op.extended);
        } else if (is_receive(op.opcode)) {
            instruction.extended = declaration.parameters[op.op1.index].type.plain_mask();
        } else if (op.opcode == Opcode::VERIFY_RETURN_TYPE) {
            instruction.extended =
                declaration.return_type.plain_mask() | (declaration.return_type.mask & may_be::kStatic);
        } else if (info(op.opcode).has_jump_table()) {
            instruction.cache.found = &bytecode_.jump_tables[op.extended];
        }
    }

    void precompute_call(const Op& op, Instruction& instruction) const {
        instruction.op3 = static_cast<int32_t>(op.extended);
        if (op.opcode == Opcode::DO_FCALL) return;
        instruction.cache.function = bytecode_.temporaries[op.op1.index].callee;
        instruction.extended = argument_counts_[op.op1.index];
        if (op.opcode == Opcode::DO_ICALL && bytecode_.allows_inlining && op.result.is_temporary()) {
            instruction.cache.frameless = find_frameless(*instruction.cache.function, instruction.extended);
        }
    }

    // In a method, $this is an object, and a property of the method's class has the same slot in every
    // subclass. Returns whether the op can count on that.
    bool bind_own_member(const Op& op, Instruction& instruction) const {
        const bool has_this =
            function_.declaration.kind == FunctionDeclaration::Kind::Method && !function_.modifiers.is_static;
        if (!has_this || op.op1.kind != OperandKind::This || !op.op2.is_const()) return false;
        if (op.opcode == Opcode::INIT_METHOD_CALL) return true;

        const Value& name = bytecode_.constants[op.op2.index];
        const Class& scope = *function_.scope;
        const Property* property =
            name.is_string() ? find_accessible_property(scope, name.as_string(), &scope) : nullptr;
        if (property == nullptr) return false;
        instruction.cache = property_site(scope, *property, &scope);
        return true;
    }

    bool allows_fusion(uint32_t index, Fusion fusion) const {
        if (fusion == Fusion::None) return true;
        if (fusion == Fusion::Assign) {
            const Op* assign = consumer_of(index, &Op::op2);
            return assign != nullptr && assign->opcode == Opcode::ASSIGN && assign->op1.is_variable() &&
                   assign->result.is_none();
        }
        if (fusion == Fusion::Return) {
            return ops_[index + 1].opcode == Opcode::RETURN && ops_[index + 1].op1 == ops_[index].op1;
        }
        const Op* jump = consumer_of(index, &Op::op1);
        return jump != nullptr &&
               jump->opcode == (fusion == Fusion::JumpIfTrue ? Opcode::JMPNZ : Opcode::JMPZ);
    }

    uint16_t choose_variant(uint32_t index, bool is_own_this) const {
        const Op& op = ops_[index];
        const bool moves = (op.flags & kMove) != 0;
        const bool in_generator = function_.declaration.is_generator && ends_call(op.opcode);
        uint16_t number = kVariants.first[static_cast<size_t>(op.opcode)];
        for (; number != kGeneralVariant && kVariants.entries[number].opcode == op.opcode; ++number) {
            const Variant& variant = kVariants.entries[number];
            if (fits(variant.op1, op.op1.kind, is_own_this) && fits(variant.op2, op.op2.kind, false) &&
                fits(variant.op3, op.op3.kind, false) && variant.moves == moves &&
                variant.in_generator == in_generator && !variant.is_linked &&
                allows_fusion(index, variant.fusion) &&
                (variant.operation == Opcode::NOP || variant.operation == static_cast<Opcode>(op.extended))) {
                return number;
            }
        }
        return kGeneralVariant;
    }

    const Function& function_;
    Code& code_;
    const Bytecode& bytecode_;
    const std::vector<Op>& ops_;
    Value* constants_ = nullptr;
    std::vector<bool> is_target_;
    std::vector<uint32_t> argument_counts_; // For each bound call's temporary.
};

Code::Code(const Function& function, Bytecode laid_out) {
    bytecode = std::move(laid_out);
    Lowering(function, *this).run();
    inline_body_ = make_inline_body(function, bytecode);
}

} // namespace calf

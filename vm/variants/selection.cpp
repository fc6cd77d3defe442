#include "vm/variants/selection.h"

#include <optional>

#include "runtime/classes/properties.h"
#include "vm/bound_calls.h"
#include "vm/dispatch/dispatch.h"
#include "vm/inlined_calls.h"
#include "vm/site_caches.h"

namespace calf {
namespace {

bool takes_result(const Instruction& op, OperandKind kind, int32_t offset) {
    return op.has_result() && kind == OperandKind::Temporary && offset == op.result;
}

// Whether the op gives the only argument of the built-in that is called next.
bool feeds_call(const Instruction& op, const Instruction& next) {
    const bool gives_value = op.has_result() || has_trait(op.opcode, trait::Sends);
    return gives_value && next.opcode == Opcode::DO_ICALL && next.extended == 1 &&
           op.result == next.op1 + slot_offset(0);
}

bool allows_fusion(const Instruction& op, Fusion fusion) {
    // Nothing stands after a function's last instruction, and no form of such an instruction has a fusion.
    if (fusion == Fusion::None) return true;
    const Instruction& next = (&op)[1];
    switch (fusion) {
    case Fusion::Assign:
        return next.opcode == Opcode::ASSIGN && takes_result(op, next.kind2, next.op2) &&
               next.kind1 == OperandKind::Variable && !next.has_result();
    case Fusion::Return:
        return next.opcode == Opcode::RETURN && next.kind1 == op.kind1 && next.op1 == op.op1;
    case Fusion::Carry:
        return takes_result(op, next.kind1, next.op1) || takes_result(op, next.kind2, next.op2) ||
               feeds_call(op, next);
    default:
        return next.opcode == (fusion == Fusion::JumpIfTrue ? Opcode::JMPNZ : Opcode::JMPZ) &&
               takes_result(op, next.kind1, next.op1);
    }
}

// Returns whether a handler can take a constant key as it is, with the hash that it has.
bool settle_constant_key(const Instruction& op) {
    const Value& key = op.constant(op.op2);
    if (!has_trait(op.opcode, trait::HasKey) || !key.is_string()) return true;
    return key.as_string().hash() != 0 && ArrayKey(key.as_string()).is_string();
}

// In a method, $this is an object, and a property of the method's class has the same slot in every subclass.
// Returns whether the instruction can count on that.
bool bind_own_member(const Function& function, const Instruction& op) {
    if (op.kind2 != OperandKind::Const) return false;
    if (function.declaration.kind != FunctionDeclaration::Kind::Method || function.modifiers.is_static)
        return false;
    if (op.opcode == Opcode::INIT_METHOD_CALL) return true;

    const Value& name = op.constant(op.op2);
    const Class& scope = *function.scope;
    const Property* property = name.is_string() ? find_own_slot(function, name.as_string()) : nullptr;
    if (property == nullptr) return false;
    op.cache = property_site(scope, *property, &scope);
    return true;
}

class Selector {
public:
    // `has_operands` says that the frame's slots hold the instruction's operands now.
    Selector(Frame& frame, const Instruction& op, bool has_operands)
        : frame_(frame), op_(op), has_operands_(has_operands) {}

    uint16_t select() const {
        const NumberedVariants candidates = variants_of(op_.opcode);
        size_t index = op_.variant == kUnselectedVariant ? 0 : op_.variant + 1 - candidates.first_number;
        while (index < candidates.variants.size()) {
            const Form& first = candidates.variants[index].forms[0];
            const size_t end = index + candidates.variants[index].with_same_first;
            if (!fits(first, op_)) index = end;
            for (; index < end; ++index) {
                if (fits_rest(candidates.variants[index])) return candidates.first_number + index;
            }
        }
        return kGeneralVariant;
    }

private:
    bool fits_rest(const Variant& variant) const {
        for (size_t step = 1; step < variant.length; ++step) {
            const Instruction& next = op_.opcode == Opcode::JMP ? *op_.jump_target() : (&op_)[step];
            if (variant.forms[step].opcode != next.opcode || !fits(variant.forms[step], next)) return false;
        }
        return true;
    }

    bool fits(const Form& form, const Instruction& op) const {
        return has_shape(op, form.op1, op.kind1, op.op1) && has_shape(op, form.op2, op.kind2, op.op2) &&
               has_shape(op, form.op3, op.kind3, op.op3) && allows_fusion(op, form.fusion) &&
               may_have_type(op, form.types.op1, op.kind1, op.op1) &&
               may_have_type(op, form.types.op2, op.kind2, op.op2) && fits_details(form, op);
    }

    bool fits_details(const Form& form, const Instruction& op) const {
        const Instruction& counted = form.fusion == Fusion::Return ? (&op)[1] : op;
        return form.moves == op.has(kMove) &&
               (form.operation == Opcode::NOP || form.operation == static_cast<Opcode>(op.extended)) &&
               (form.count == kAnyCount || form.count == counted.extended) &&
               (form.op2 != Shape::Const || settle_constant_key(op)) &&
               (!form.has_no_result || !op.has_result()) &&
               (!has_trait(op.opcode, trait::MakesCall) || fits_call(form.call_mode, op));
    }

    bool fits_call(CallMode mode, const Instruction& call) const {
        if (call.opcode == Opcode::DO_ICALL) {
            if (call.kind2 == OperandKind::Const || !call.cache.function->is_builtin()) return false;
            if (call.cache.frameless != nullptr) return mode == CallMode::Frameless;
        }
        if (call.is_inlined) return false;
        if (frame_.function->declaration.is_generator) return mode == CallMode::InGenerator;
        if (call.calls_until_hot != 0) return mode == CallMode::Warming;
        return mode == CallMode::Plain || (mode == CallMode::Linked && can_be_linked(call));
    }

    bool has_shape(const Instruction& op, Shape shape, OperandKind kind, int32_t offset) const {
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
        case Shape::Unowned:
            return kind == OperandKind::Variable || kind == OperandKind::This;
        case Shape::Slot:
            return kind == OperandKind::Temporary || kind == OperandKind::Variable ||
                   kind == OperandKind::This;
        case Shape::This:
            return kind == OperandKind::This && &op == &op_ && is_own_member();
        case Shape::Class:
            return kind == OperandKind::Const || kind >= OperandKind::Self;
        case Shape::Carried:
            return takes_result((&op)[-1], kind, offset) || feeds_call((&op)[-1], op);
        }
        return false;
    }

    bool is_own_member() const {
        if (!is_own_member_) is_own_member_ = bind_own_member(function_of(frame_, op_), op_);
        return *is_own_member_;
    }

    // A handler takes a constant's type on trust, and checks any other each time.
    bool may_have_type(const Instruction& op, Type type, OperandKind kind, int32_t offset) const {
        if (type == Type::Undef) return true;
        if (kind == OperandKind::Const) return op.constant(offset).type() == type;
        return &op != &op_ || !has_operands_ || slot_at(&frame_, offset).type() == type;
    }

    Frame& frame_;
    const Instruction& op_;
    bool has_operands_;
    mutable std::optional<bool> is_own_member_;
};

} // namespace

void select_variant(Frame& frame, const Instruction& instruction) {
    if (instruction.is_inlined) inherit_cache(frame, instruction);
    const uint16_t number = Selector(frame, instruction, true).select();
    set_variant(instruction, number);
    const NumberedVariants candidates = variants_of(instruction.opcode);
    if (number != kGeneralVariant &&
        candidates.variants[number - candidates.first_number].forms[0].call_mode == CallMode::Linked) {
        link_call(instruction);
    }
}

void select_next_sequence(Frame& frame, const Instruction& first) {
    set_variant(first, Selector(frame, first, false).select());
}

void select_call_again(const Instruction& call) {
    set_variant(call, kUnselectedVariant);
    // With no argument and no INIT, it may be the first instruction of all.
    if (call.opcode == Opcode::DO_FCALL || call.extended != 0) set_variant((&call)[-1], kUnselectedVariant);
}

} // namespace calf

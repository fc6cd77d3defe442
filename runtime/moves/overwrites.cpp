#include "runtime/moves/overwrites.h"

#include <algorithm>
#include <vector>

#include "runtime/classes/class_table.h"
#include "runtime/classes/properties.h"

namespace calf {
namespace {

constexpr int kMostOpsFollowed = 24;

// A dry run of the ops after the current one. It changes nothing.
class Lookahead {
public:
    Lookahead(Frame& frame, const HeapCell& old)
        : frame_(frame), code_(frame.function->executable->bytecode), old_(old), op_(&frame.current_op()) {
        const bool builds_array =
            op_->opcode == Opcode::ADD_ARRAY_ELEMENT || op_->opcode == Opcode::ADD_ARRAY_UNPACK;
        carried_ = builds_array ? op_->op3 : op_->result;
    }

    Overwrite run() {
        if (carried_.is_none()) return {};
        ++op_;
        for (int followed = 0; followed < kMostOpsFollowed; ++followed) {
            if (op_->opcode == Opcode::JMP) {
                op_ = &code_.ops[op_->target];
            } else if (passes_result_on() || fetches_place()) {
                ++op_;
            } else {
                break;
            }
        }
        Value* place = store_target();
        if (place == nullptr || !holds(*place, old_)) return {};
        found_.place = place;
        return found_;
    }

private:
    bool passes_result_on() {
        switch (op_->opcode) {
        case Opcode::QM_ASSIGN:
            return carry_on();
        case Opcode::CONCAT:
            found_.is_extended = true;
            return old_.type == Type::String && is_text(op_->op2) && carry_on();
        case Opcode::ADD_ARRAY_ELEMENT:
            return op_->op3 == carried_ && adds_element_quietly();
        case Opcode::VERIFY_RETURN_TYPE:
            return op_->op1 == carried_ &&
                   (frame_.function->declaration.return_type.plain_mask() & mask_of(old_.type)) != 0;
        default:
            return false;
        }
    }

    bool adds_element_quietly() {
        const Value* value = readable(op_->op1);
        if (value == nullptr || (op_->flags & kByReference) != 0) return false;
        if (value->is_array()) stored_arrays_.push_back(&value->as_array());
        if (op_->op2.is_none()) return true;
        // A key may replace an object, and after the largest int nothing can be appended.
        const Value* key = readable(op_->op2);
        return key != nullptr && key->is_string() && ArrayKey(key->as_string()).is_string() &&
               !may_hold_identity(old_);
    }

    bool carry_on() {
        if (op_->op1 != carried_) return false;
        carried_ = op_->result;
        return true;
    }

    bool fetches_place() {
        const bool fetches = op_->opcode == Opcode::FETCH_DIM_W || op_->opcode == Opcode::FETCH_OBJ_W ||
                             op_->opcode == Opcode::FETCH_STATIC_PROP_W;
        Value* place = fetches ? addressed_place() : nullptr;
        if (place == nullptr) return false;
        fetched_ = op_->result;
        fetched_place_ = place;
        return true;
    }

    Value* store_target() {
        switch (op_->opcode) {
        case Opcode::ASSIGN:
            return op_->op2 == carried_ ? container() : nullptr;
        case Opcode::ASSIGN_DIM:
        case Opcode::ASSIGN_OBJ:
        case Opcode::ASSIGN_STATIC_PROP:
            return op_->op3 == carried_ ? addressed_place() : nullptr;
        case Opcode::RETURN:
            return op_->op1 == carried_ && !frame_.is_script() ? variable_holding_old() : nullptr;
        default:
            return nullptr;
        }
    }

    Value* variable_holding_old() {
        // A result that the caller drops dies before the variables, and would take their objects with it.
        const bool is_dropped =
            (frame_.flags & Frame::kEntry) == 0 && frame_.caller->current_op().result.is_none();
        if (is_dropped && may_hold_identity(old_)) return nullptr;
        for (uint32_t variable = 0; variable < frame_.function->variable_count; ++variable) {
            found_.variable = variable;
            if (holds(frame_.slots()[variable], old_)) return frame_.slots() + variable;
        }
        return nullptr;
    }

    Value* addressed_place() {
        const Opcode opcode = op_->opcode;
        if (opcode == Opcode::FETCH_DIM_W || opcode == Opcode::ASSIGN_DIM) return behind_reference(element());
        const Value* name = readable(op_->op2);
        if (name == nullptr || !name->is_string()) return nullptr;
        const bool is_static = opcode == Opcode::FETCH_STATIC_PROP_W || opcode == Opcode::ASSIGN_STATIC_PROP;
        Value* place = is_static ? static_property(name->as_string()) : property(name->as_string());
        found_.root = Overwrite::Root::Property;
        return behind_reference(place);
    }

    Value* element() {
        const Value* array = container();
        if (array == nullptr || !array->is_array() || array->as_cell().is_shared() || !is_text(op_->op2))
            return nullptr;
        // In `$a[0] = [...$a[0], $a]` the array is read before the store.
        if (std::count(stored_arrays_.begin(), stored_arrays_.end(), &array->as_array()) != 0) return nullptr;
        const Value& key = *readable(op_->op2);
        found_.is_element = true;
        return const_cast<Value*>(
            array->as_array().find(key.is_int() ? key.as_int() : ArrayKey(key.as_string())));
    }

    Value* property(const String& name) {
        const Value* holder = container();
        if (holder == nullptr || !holder->is_object()) return nullptr;
        const Object& object = holder->as_object();
        const Class& cls = object.cls();
        if (cls.native != nullptr) return nullptr;
        if (const Property* declared = find_accessible_property(cls, name, frame_.function->scope)) {
            return declared->modifiers.is_readonly ? nullptr : object.slots() + declared->slot;
        }
        const Array* dynamic = object.dynamic_properties.get();
        if (dynamic == nullptr || dynamic->is_shared() || cls.properties.find(name) != nullptr)
            return nullptr;
        return const_cast<Value*>(dynamic->find_name(name));
    }

    Value* static_property(const String& name) {
        const Class* cls = named_class();
        if (cls == nullptr || !cls->is_initialized) return nullptr;
        const Property* property = find_static_property(*cls, name, frame_.function->scope, true);
        return property != nullptr ? &property->static_value : nullptr;
    }

    const Class* named_class() const {
        const Class* scope = frame_.function->scope;
        switch (op_->op1.kind) {
        case OperandKind::Self:
            return scope;
        case OperandKind::Static:
            return frame_.called_class();
        case OperandKind::Parent:
            return scope != nullptr ? scope->parent : nullptr;
        case OperandKind::Const:
            return find_class(code_.constants[op_->op1.index].as_string());
        default:
            return nullptr;
        }
    }

    // What op1 writes into.
    Value* container() {
        if (op_->op1 == fetched_) return fetched_place_;
        if (op_->op1.is_variable()) {
            found_.variable = op_->op1.index;
        } else if (op_->op1.kind != OperandKind::This) {
            return nullptr;
        }
        return behind_reference(&operand_value(frame_, op_->op1));
    }

    Value* behind_reference(Value* place) {
        if (place == nullptr || !place->is_reference()) return place;
        if (!place->is_binding()) return nullptr;
        found_.uses_reference = true;
        return &place->deref();
    }

    // Null unless the operand has its value already, and that is not the one that would be moved away.
    const Value* readable(Operand operand) {
        if (operand.is_none() || operand == carried_ || operand == fetched_) return nullptr;
        const Value* value = behind_reference(&operand_value(frame_, operand));
        if (value == nullptr || value->is_undef() || value->is_indirect() || holds(*value, old_))
            return nullptr;
        return value;
    }

    bool is_text(Operand operand) {
        const Value* value = readable(operand);
        return value != nullptr && (value->is_int() || value->is_string());
    }

    Frame& frame_;
    const Bytecode& code_;
    const HeapCell& old_;
    const Op* op_;
    Operand carried_; // The temporary that holds the result.
    Operand fetched_; // The temporary of the last write fetch.
    Value* fetched_place_ = nullptr;
    std::vector<const Array*> stored_arrays_;
    Overwrite found_;
};

} // namespace

Overwrite find_overwrite(Frame& frame, const HeapCell& old) {
    return Lookahead(frame, old).run();
}

Value& operand_value(Frame& frame, Operand operand) {
    Bytecode& code = frame.function->executable->bytecode;
    switch (operand.kind) {
    case OperandKind::Const:
        return code.constants[operand.index];
    case OperandKind::Temporary:
        return frame.slots()[code.temporaries[operand.index].slot];
    case OperandKind::Variable:
        return frame.slots()[operand.index];
    default:
        return frame.self;
    }
}

void vacate(Value& place) {
    place = place.is_array() ? Value(Array::empty()) : Value(String::empty());
}

} // namespace calf

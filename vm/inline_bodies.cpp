#include "vm/inline_bodies.h"

#include <algorithm>
#include <optional>
#include <span>

#include "runtime/classes/properties.h"
#include "runtime/values/ascii.h"
#include "vm/fast/elements.h"
#include "vm/site_caches.h"

namespace calf {
namespace {

using Check = InlineBody::Check;
using Source = InlineBody::Source;
using Store = InlineBody::Store;

constexpr size_t kMostOps = 32;

CALF_HANDLER bool accepts_arguments(const InlineBody& body, const Frame& call, uint32_t proven) {
    for (uint32_t position = proven; position < call.argument_count; ++position) {
        if (!body.parameters[position].passes(call.slots()[position])) return false;
    }
    return true;
}

// A property may be Undef or a reference, which no operator and no check lets through.
CALF_HANDLER const Value& read(const Source& source, Frame& call) {
    if (source.property != 0) return slot_at(call.self.as_object(), source.property);
    return source.constant != nullptr ? *source.constant : slot_at(&call, source.slot);
}

CALF_HANDLER bool give(const InlineBody& body, const Value& value, Value& result) {
    if (!body.returned.passes(value)) return false;
    fast::copy_to(result, value);
    return true;
}

// return left OPERATION right, where NOP gives left as it is.
template <Opcode Operation>
bool evaluate(const InlineBody& body, Frame& call, uint32_t proven, Value& result) {
    if (!accepts_arguments(body, call, proven)) return false;
    const Value& left = read(body.left, call);
    if constexpr (Operation == Opcode::NOP) {
        return give(body, left, result);
    } else if constexpr (Operation == Opcode::COUNT) {
        return left.is_array() && give(body, left.peek_array().size(), result);
    } else if constexpr (Operation == Opcode::FETCH_DIM_R) {
        const Value* element =
            left.is_array() ? fast::find_element(left.peek_array(), read(body.right, call)) : nullptr;
        return element != nullptr && give(body, *element, result);
    } else {
        const auto sink = [&](auto number) { return give(body, number, result); };
        return fast::compute<Operation>(left, read(body.right, call), sink);
    }
}

// Overwriting must free nothing, and reach no __set().
CALF_HANDLER bool can_store(const Store& store, const Value& old, Frame& call) {
    const bool is_free =
        old.is_undef() ? old.aux == Object::kUninitialized : !old.is_counted() && !store.is_readonly;
    return is_free && (!store.needs_check || store.check.passes(read(store.value, call)));
}

bool store_and_return(const InlineBody& body, Frame& call, uint32_t proven, Value& result) {
    if (!accepts_arguments(body, call, proven)) return false;
    Object& object = call.self.as_object();
    const std::span<const Store> stores = body.stores;
    for (const Store& store : stores) {
        if (!can_store(store, slot_at(object, store.property), call)) return false;
    }
    if (!give(body, read(body.left, call), result)) return false;
    for (const Store& store : stores) {
        Value& property = slot_at(object, store.property);
        if (store.value.constant != nullptr) [[unlikely]] {
            fast::copy_to(property, *store.value.constant);
            continue;
        }
        Value& argument = slot_at(&call, store.value.slot);
        property.set_bits(argument);
        argument.set_type(Type::Null);
    }
    return true;
}

decltype(InlineBody::run) evaluator_for(Opcode operation) {
    switch (operation) {
    case Opcode::ADD:
        return evaluate<Opcode::ADD>;
    case Opcode::SUB:
        return evaluate<Opcode::SUB>;
    case Opcode::MUL:
        return evaluate<Opcode::MUL>;
    case Opcode::DIV:
        return evaluate<Opcode::DIV>;
    case Opcode::MOD:
        return evaluate<Opcode::MOD>;
    case Opcode::SPACESHIP:
        return evaluate<Opcode::SPACESHIP>;
    case Opcode::COUNT:
        return evaluate<Opcode::COUNT>;
    case Opcode::FETCH_DIM_R:
        return evaluate<Opcode::FETCH_DIM_R>;
    default:
        return nullptr;
    }
}

Check check_for(const TypeDeclaration& type, const Class* scope) {
    if (type.classes.empty() || type.classes[0].size() != 1) return {type.plain_mask()};
    const ClassName& first = type.classes[0][0];
    return {type.plain_mask(), equals_ignoring_case(*first.name, "self") ? scope : first.resolved};
}

// Reads a body from its first op to its first RETURN, with no jump on the way.
class Recognizer {
public:
    Recognizer(const Function& function, const Bytecode& code)
        : function_(function),
          code_(code),
          has_this_(function.declaration.kind == FunctionDeclaration::Kind::Method &&
                    !function.modifiers.is_static) {}

    std::unique_ptr<InlineBody> run() {
        for (const Op& op : code_.ops) {
            if (op.opcode != Opcode::RETURN) {
                if (take(op)) continue;
                break;
            }
            if (take_return(op)) return std::make_unique<InlineBody>(std::move(body_));
            break;
        }
        return nullptr;
    }

private:
    struct Held {
        Operand temporary;
        Source source;
    };

    bool take(const Op& op) {
        if (op.opcode == Opcode::CHECK_TYPE) return true;
        if (op.opcode == Opcode::VERIFY_RETURN_TYPE) {
            body_.returned = check_for(function_.declaration.return_type, function_.scope);
            return !op.op1.is_none();
        }
        if (body_.run != nullptr) return false; // Only the return can follow the operator.
        switch (op.opcode) {
        case Opcode::RECV:
        case Opcode::RECV_INIT:
            body_.parameters.push_back(
                check_for(function_.parameter_at(op.op1.index)->type, function_.scope));
            return true;
        case Opcode::QM_ASSIGN:
            return hold(op.result, source_of(op.op1));
        case Opcode::FETCH_OBJ_R:
            return hold(op.result, property_source(op));
        case Opcode::ASSIGN_OBJ:
            return take_store(op);
        default:
            return take_operator(op);
        }
    }

    bool hold(Operand temporary, const std::optional<Source>& source) {
        if (source) held_.push_back({temporary, *source});
        return source.has_value();
    }

    std::optional<Source> source_of(Operand operand) const {
        if (operand.is_const()) return Source{.constant = &code_.constants[operand.index]};
        if (operand.is_variable()) return Source{.slot = slot_offset(operand.index)};
        if (operand.kind == OperandKind::This && has_this_) return Source{};
        for (const Held& held : held_) {
            if (held.temporary == operand) return held.source;
        }
        return std::nullopt;
    }

    // A property of the method's class has the same slot in every subclass.
    const Property* own_property(const Op& op) const {
        if (!has_this_ || op.op1.kind != OperandKind::This || !op.op2.is_const()) return nullptr;
        const Value& name = code_.constants[op.op2.index];
        return name.is_string() ? find_own_slot(function_, name.as_string()) : nullptr;
    }

    uint32_t offset_of(const Property& property) const {
        return property_site(*function_.scope, property, function_.scope).slot.offset;
    }

    std::optional<Source> property_source(const Op& op) const {
        const Property* property = own_property(op);
        if (property == nullptr) return std::nullopt;
        return Source{.property = offset_of(*property)};
    }

    bool has_type_of(const Property& property, uint32_t parameter) const {
        if (!property.is_typed()) return true;
        const TypeDeclaration& passed = function_.parameter_at(parameter)->type;
        return passed.is_declared() &&
               passed.to_string(function_.scope) == property.type.to_string(property.owner);
    }

    // Each argument is moved, so it can be stored once; each property is checked before any is stored.
    bool take_store(const Op& op) {
        const Property* property = own_property(op);
        if (property == nullptr || !op.result.is_none() || (!op.op3.is_const() && !op.op3.is_variable()))
            return false;
        if (!property->is_settable_from(function_.scope) || property->is_guarded()) return false;
        const Store store{.property = offset_of(*property),
                          .value = *source_of(op.op3),
                          .check = check_for(property->type, property->owner),
                          .needs_check = !op.op3.is_variable() || !has_type_of(*property, op.op3.index),
                          .is_readonly = property->modifiers.is_readonly};
        const auto collides = [&](const Store& earlier) {
            return earlier.property == store.property ||
                   (op.op3.is_variable() && earlier.value.slot == store.value.slot);
        };
        if (std::any_of(body_.stores.begin(), body_.stores.end(), collides)) return false;
        body_.stores.push_back(store);
        return true;
    }

    bool take_operator(const Op& op) {
        body_.run = evaluator_for(op.opcode);
        if (body_.run == nullptr || !body_.stores.empty()) return false;
        const std::optional<Source> left = source_of(op.op1);
        const std::optional<Source> right = op.opcode == Opcode::COUNT ? left : source_of(op.op2);
        if (!left || !right) return false;
        body_.left = *left;
        body_.right = *right;
        computed_ = op.result;
        return true;
    }

    bool take_return(const Op& op) {
        if (body_.parameters.size() != function_.parameter_count) return false;
        if (body_.run != nullptr) return op.op1 == computed_;
        const std::optional<Source> returned = source_of(op.op1);
        if (!returned || (returned->property != 0 && !body_.stores.empty())) return false;
        body_.left = *returned;
        body_.getter = returned->property;
        body_.run = body_.stores.empty() ? evaluate<Opcode::NOP> : store_and_return;
        return true;
    }

    const Function& function_;
    const Bytecode& code_;
    const bool has_this_;
    InlineBody body_;
    std::vector<Held> held_;
    Operand computed_;
};

} // namespace

std::unique_ptr<InlineBody> make_inline_body(const Function& function, const Bytecode& code) {
    const bool has_only_parameters = code.variables.size() == function.parameter_count;
    if (!code.allows_inlining || !has_only_parameters || function.reference_mask != 0) return nullptr;
    if (function.declaration.is_script() || code.ops.size() > kMostOps) return nullptr;
    return Recognizer(function, code).run();
}

} // namespace calf

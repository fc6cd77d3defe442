#pragma once

#include <array>
#include <cstddef>

#include "optimizer/callees.h"
#include "optimizer/type_lattice.h"

namespace calf {

// The types that an op's three operands may have before it runs. A Call's is that of the receiver.
using OperandTypes = std::array<ValueType, 3>;

// What each opcode does to types.
class TypeRules {
public:
    TypeRules(const Function& function, const Bytecode& code, const Callees& callees)
        : function_(function), code_(code), callees_(callees) {}

    ValueType on_entry(uint32_t variable) const;
    ValueType of_result(const Op& op, const OperandTypes& operands) const;
    ValueType of_second_result(const Op& op, const OperandTypes& operands) const;
    // The type of an operand that the op redefines, coerces or adds elements to, afterwards.
    ValueType of_changed(const Op& op, size_t operand, const OperandTypes& operands) const;
    // What is left of a variable's type where an INSTANCEOF or TYPE_CHECK of it holds, or does not.
    ValueType narrowed(const ValueType& type, const Op& test, bool holds) const;

    // Whether VERIFY_RETURN_TYPE would let every such value through untouched.
    bool passes_return_check(const ValueType& type) const;

private:
    ValueType of_call(const Op& op, const ValueType& receiver) const;
    ValueType of_property(const Op& op, const ValueType& holder) const;
    ValueType of_static_property(const Op& op) const;
    ValueType of_parameter(uint32_t variable) const;
    ValueType of_send(const Op& op, const ValueType& before) const;

    const Function& function_;
    const Bytecode& code_;
    const Callees& callees_;
};

// The declared property that `holder->name` is certain to mean in that scope, or null.
const Property* find_certain_property(const ValueType& holder, const String* name, const Class* scope);

} // namespace calf

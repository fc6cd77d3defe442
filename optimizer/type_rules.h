#pragma once

#include <array>
#include <cstddef>

#include "optimizer/callees.h"

namespace calf {

// The types that an op's three operands may have before it runs.
using OperandTypes = std::array<TypeMask, 3>;

// What each opcode does to types. More types in never give fewer out. A variable's mask may have kUndef and
// kReference, and with kReference it has kAny too, since the value can change behind the function's back.
class TypeRules {
public:
    TypeRules(const Function& function, const Bytecode& code, const Callees& callees)
        : function_(function), code_(code), callees_(callees) {}

    TypeMask on_entry(uint32_t variable) const;
    TypeMask of_result(const Op& op, const OperandTypes& operands) const;
    // The types of an operand that the op redefines or coerces, afterwards.
    TypeMask of_redefined(const Op& op, size_t operand, const OperandTypes& operands) const;

    // Whether VERIFY_RETURN_TYPE would let all of these through untouched.
    bool passes_return_check(TypeMask types) const;

private:
    TypeMask of_call(const Op& op) const;
    TypeMask of_property(const Op& op) const;
    TypeMask of_parameter(uint32_t variable) const;

    const Function& function_;
    const Bytecode& code_;
    const Callees& callees_;
};

} // namespace calf

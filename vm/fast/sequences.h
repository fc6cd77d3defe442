#pragma once

#include "vm/fast/handlers.h"

// Running a variant that expects types, or that is several instructions.
namespace calf::fast {

template <Type Expected, Shape S>
CALF_HANDLER bool has_type(Input<S> operand) {
    if constexpr (Expected != Type::Undef && S == Shape::Const) {
        const Type type = operand.value.type();
        __builtin_assume(type == Expected); // The variant was selected for this constant.
        return true;
    }
    return Expected == Type::Undef || operand.value.type() == Expected;
}

template <Form F>
CALF_HANDLER bool has_expected_types(const Registers& r) {
    if (!has_type<F.types.op1>(op1<F>(r)) || !has_type<F.types.op2>(op2<F>(r))) return false;
    // An array under an int key is expected to be a list.
    return F.types != Types{Type::Array, Type::Int} || op1<F>(r).value.peek_array().is_packed();
}

// It holds no count, and so a throw has nothing to clean up.
union Borrowed {
    CALF_HANDLER Borrowed() {}  // NOLINT(modernize-use-equals-default): that would delete it.
    CALF_HANDLER ~Borrowed() {} // NOLINT(modernize-use-equals-default)

    Value value;
};

enum class Progress : uint8_t {
    Made,
    Declined,
    Mismatched,      // The first instruction has other types than its form expects, and has not run.
    MismatchedLater, // The same for the one that is now next.
};

// The instruction before this step is done. One that cannot run here is left to its own handler.
template <Variant V, size_t Step>
CALF_HANDLER Progress continue_with(Registers& r, const Instruction* first) {
    if constexpr (Step < V.length) {
        const bool follows_jump = V.forms[Step - 1].opcode == Opcode::JMP;
        if (follows_jump ? r.pc == &kInterrupt : r.pc != first + Step) return Progress::Made;
        const bool is_expected = has_expected_types<V.forms[Step]>(r);
        if (is_expected && run<V.forms[Step]>(r)) [[likely]] {
            return continue_with<V, Step + 1>(r, first);
        }
        if (V.forms[Step - 1].fusion == Fusion::Carry) copy_to(r.slot(r.pc[-1].result), *r.carried);
        if (!is_expected) return Progress::MismatchedLater;
    }
    return Progress::Made;
}

template <Variant V>
CALF_HANDLER Progress run_variant(Registers& r) {
    if (!has_expected_types<V.forms[0]>(r)) [[unlikely]] {
        return Progress::Mismatched;
    }
    const Instruction* first = r.pc;
    Borrowed carried;
    r.carried = &carried.value;
    return run<V.forms[0]>(r) ? continue_with<V, 1>(r, first) : Progress::Declined;
}

} // namespace calf::fast

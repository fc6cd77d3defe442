#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/bytecode/declarations.h"

namespace calf {

struct Instruction;

// What an op has met so far.
struct OpHistory {
    bool is_usual = false; // It has run. For a call of user code: often.
    bool is_polymorphic = false;
    bool is_frameless = false;
    // For INIT_METHOD_CALL.
    const Class* receiver = nullptr;
    const Function* method = nullptr;
};

// A function's optimized body in the form that the VM runs.
class Executable {
public:
    virtual ~Executable() = default;
    // The op that an instruction came from, whole or as PackedOps::head_of() gives it.
    virtual Op op_at(const Instruction* pc) const = 0;
    virtual Op head_at(const Instruction* pc) const = 0;
    virtual OpHistory history_of(uint32_t op) const = 0;

    Bytecode bytecode; // Packed.
};

// A declaration in a scope. The same declaration gives one Function for each class that uses its trait, and
// for each class that its closures are bound to, so that a body's inline caches always see one scope.
// A subclass shares the Functions that it inherits.
struct Function {
    Function(const FunctionDeclaration& source, const Class* owner);

    bool is_builtin() const { return native != nullptr; }
    // Also true where a built-in only prefers a reference.
    bool takes_by_reference(uint32_t position) const {
        if (position < kMaskedPositions) return (reference_mask >> position & 1) != 0;
        const Parameter* parameter = parameter_at(position);
        return parameter != nullptr && parameter->by_reference;
    }
    // The variadic parameter for any position from its own on; null past the last parameter.
    const Parameter* parameter_at(uint32_t position) const;
    // The topmost method that this one overrides or implements, or else this one.
    const Function& root() const { return prototype != nullptr ? *prototype : *this; }
    // "name" or "Class::name", as errors say it.
    std::string display_name() const;

    static constexpr uint32_t kMaskedPositions = 64;

    // What a call reads first. The VM sets the mutable ones when it first needs the body.
    mutable const Instruction* entry = nullptr;
    mutable uint32_t variable_count = 0;
    mutable uint32_t frame_bytes = 0;
    mutable uint32_t unchecked_parameters = 0; // The leading ones whose RECV does nothing once passed.
    mutable uint32_t leading_receives = 0;     // How many RECVs it starts with.
    uint32_t parameter_count = 0;              // Without a variadic one.
    uint64_t reference_mask = 0;
    NativeFunction native = nullptr;
    // For a built-in: the types that each parameter takes with no closer look.
    std::array<uint16_t, 8> plain_masks{};
    uint16_t referenced_mask = 0; // The same for what its first argument refers to.
    uint32_t required_count = 0;

    const FunctionDeclaration& declaration;
    const Class* scope;
    StringRef name; // A trait alias can change this and the modifiers.
    Modifiers modifiers;
    const Function* prototype = nullptr; // See root().
    mutable std::vector<Value> statics;  // Undef until initialized. A closure has its own.
    mutable std::unique_ptr<Executable> executable;
    mutable std::optional<ValueType> inferred_result;
    // Once code of it was discarded: the calls, by temporary, that had fallen back to a global function by
    // then. In PHP such a call keeps its choice.
    mutable std::vector<uint32_t> global_calls;
};

} // namespace calf

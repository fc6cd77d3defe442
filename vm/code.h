#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "runtime/values/heap_charge.h"
#include "vm/instruction.h"

namespace calf {

// A function's instructions, followed in the same block by its constants.
class Code final : public Executable {
public:
    // Drops the ops that need no instruction. Each instruction gets its variant when it first runs.
    Code(const Function& function, Bytecode laid_out);

    static const Code& of(const Function& function) { return static_cast<const Code&>(*function.executable); }
    static const Code& of(const Frame& frame) { return of(*frame.function).version_with(frame.pc); }

    Op op_at(const Instruction* pc) const override {
        const Code& code = version_with(pc);
        return code.bytecode.packed_ops[code.op_index(pc)];
    }
    Op head_at(const Instruction* pc) const override {
        const Code& code = version_with(pc);
        return code.bytecode.packed_ops.head_of(code.op_index(pc));
    }
    OpHistory history_of(uint32_t op) const override;
    std::span<Instruction> instructions() const { return {instructions_, origins_.size()}; }
    uint32_t op_index(const Instruction* pc) const { return origins_[pc - instructions_]; }
    // The first instruction at or after that op.
    const Instruction* instruction_for(uint32_t op) const { return instructions_ + addresses_[op]; }

    Value& temporary(Frame& frame, uint32_t id) const { return frame.slots()[bytecode.temporaries[id].slot]; }
    // Whether the call's header is written only when it starts: see INIT_FCALL.
    bool is_bound_call(uint32_t temporary) const { return bytecode.temporaries[temporary].callee != nullptr; }
    uint32_t leading_receives() const { return leading_receives_; }
    // For any address.
    bool has_instruction(const Instruction* pc) const {
        const uintptr_t offset = reinterpret_cast<uintptr_t>(pc) - reinterpret_cast<uintptr_t>(instructions_);
        return offset < instructions().size_bytes() && offset % sizeof(Instruction) == 0;
    }
    const Code& version_with(const Instruction* pc) const {
        return !discarded || has_instruction(pc) ? *this : discarded->version_with(pc);
    }
    // For an instruction that is_inlined.
    const InlinedCall& inlined_call_of(const Instruction* pc) const {
        return *std::ranges::upper_bound(bytecode.inlined_calls, op_index(pc), {}, &InlinedCall::end);
    }

    // The code that this has replaced, in which calls may still be running.
    std::unique_ptr<const Code> discarded;

private:
    friend class Lowering;

    std::unique_ptr<char[]> block_;
    Instruction* instructions_ = nullptr;
    std::vector<uint32_t> origins_;   // For each instruction, its op.
    std::vector<uint32_t> addresses_; // For each op, its instruction.
    std::vector<std::vector<int32_t>> jump_targets_;
    uint32_t leading_receives_ = 0;
    HeapCharge charge_;
};

// Gives a copy of an instruction what its original has found out, unless it knows something itself.
void take_cache_of(const Instruction& original, const Instruction& copy);

} // namespace calf

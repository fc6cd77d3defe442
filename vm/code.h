#pragma once

#include <memory>
#include <vector>

#include "vm/inline_bodies.h"

namespace calf {

// A function's instructions, followed in the same block by its constants.
class Code final : public Executable {
public:
    // Drops the ops that need no instruction. Each instruction gets its variant when it first runs.
    Code(const Function& function, Bytecode laid_out);

    static const Code& of(const Frame& frame) {
        return static_cast<const Code&>(*frame.function->executable);
    }

    const Op& op_at(const Instruction* pc) const override { return bytecode.ops[op_index(pc)]; }
    uint32_t op_index(const Instruction* pc) const { return origins_[pc - instructions_]; }
    // The first instruction at or after that op.
    const Instruction* instruction_for(uint32_t op) const { return instructions_ + addresses_[op]; }

    Value& temporary(Frame& frame, uint32_t id) const { return frame.slots()[bytecode.temporaries[id].slot]; }
    // Whether the call's header is written only when it starts: see INIT_FCALL.
    bool is_bound_call(uint32_t temporary) const { return bytecode.temporaries[temporary].callee != nullptr; }
    const InlineBody* inline_body() const { return inline_body_.get(); }

private:
    friend class Lowering;

    std::unique_ptr<char[]> block_;
    Instruction* instructions_ = nullptr;
    std::vector<uint32_t> origins_;   // For each instruction, its op.
    std::vector<uint32_t> addresses_; // For each op, its instruction.
    std::vector<std::vector<int32_t>> jump_targets_;
    std::unique_ptr<InlineBody> inline_body_;
};

} // namespace calf

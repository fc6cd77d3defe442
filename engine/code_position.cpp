#include "engine/code_position.h"

#include "vm/code.h"

namespace calf {

std::optional<CodePosition> position_in(const Function& function, const Instruction* pc) {
    const Code& code = Code::of(function).version_with(pc);
    if (!code.has_instruction(pc)) return std::nullopt;
    CodePosition position{.own = {&function, code.head_at(pc).line}};
    if (pc->is_inlined) {
        const InlinedCall& call = code.inlined_call_of(pc);
        position.inlined = {call.callee, position.own.line};
        position.own.line = code.bytecode.packed_ops.head_of(call.enter).line;
    }
    if (pc->opcode == Opcode::DO_ICALL && pc->cache.frameless != nullptr)
        position.frameless_builtin = pc->cache.function;
    return position;
}

} // namespace calf

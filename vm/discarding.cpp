// Replacing optimized code once a declaration has broken what it assumes.

#include <algorithm>

#include "runtime/binding/function_table.h"
#include "runtime/model/runtime.h"
#include "runtime/values/ascii.h"
#include "vm/code.h"
#include "vm/machine.h"

namespace calf {
namespace {

bool names_own_member(const Instruction& op, const String& name) {
    if (op.kind1 != OperandKind::This || op.kind2 != OperandKind::Const) return false;
    const Value& member = op.constant(op.op2);
    return member.is_string() && member.as_string().equals(name);
}

bool rests_on(const Code& code, const Assumption& broken) {
    if (broken.kind == Assumption::Kind::NoHookInSubclass) {
        return std::ranges::any_of(code.instructions(),
                                   [&](const Instruction& op) { return names_own_member(op, *broken.name); });
    }
    return std::ranges::any_of(code.bytecode.assumptions, [&](const Assumption& assumption) {
        return assumption.kind == broken.kind && equals_ignoring_case(*assumption.name, *broken.name);
    });
}

// In discarded code too.
template <typename Action>
void for_each_instruction(const Function& function, Action action) {
    const Code* code = function.executable ? &Code::of(function) : nullptr;
    for (; code != nullptr; code = code->discarded.get()) {
        for (Instruction& instruction : code->instructions()) {
            action(*code, instruction);
        }
    }
}

void note_global_calls(const Function& function) {
    function.global_calls.clear();
    for_each_instruction(function, [&](const Code& code, const Instruction& instruction) {
        const bool is_by_name = instruction.opcode == Opcode::INIT_FCALL_BY_NAME;
        // A DO_ICALL forgets the namespaced name when it first runs.
        const bool has_settled =
            instruction.opcode == Opcode::DO_ICALL && instruction.kind2 == OperandKind::None;
        if ((!is_by_name && !has_settled) || instruction.cache.function == nullptr) return;
        if (instruction.cache.function->name->view().find('\\') != std::string_view::npos) return;
        const Op op = code.op_at(&instruction);
        function.global_calls.push_back(is_by_name ? op.result.index : op.op1.index);
    });
}

// A running caller must not let an instance of the new subclass into what it has inlined. A guard on the
// class sees to that, but not one on the method.
void close_method_guards(const Function& function, const Assumption& broken) {
    for (const Code* code = &Code::of(function); code != nullptr; code = code->discarded.get()) {
        if (code->bytecode.inlined_calls.empty() || !rests_on(*code, broken)) continue;
        for (const Instruction& op : code->instructions()) {
            if (op.opcode == Opcode::ENTER_INLINE && op.kind1 == OperandKind::Temporary)
                op.cache.found = nullptr;
        }
    }
}

} // namespace

void Machine::discard_code(const Assumption& broken) {
    for (const Function& function : runtime().functions->all()) {
        if (!function.executable) continue;
        close_method_guards(function, broken);
        if (!rests_on(Code::of(function), broken)) continue;
        note_global_calls(function);
        install_code(function);
    }
}

void Machine::forget_callees() {
    for (const Function& function : runtime().functions->all()) {
        for_each_instruction(function, [](const Code& /*code*/, const Instruction& instruction) {
            if (instruction.opcode == Opcode::INIT_FCALL_BY_NAME) instruction.cache.function = nullptr;
        });
    }
}

} // namespace calf

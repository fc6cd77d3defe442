#include "vm/hot_calls.h"

#include <memory>
#include <utility>
#include <vector>

#include "runtime/binding/function_table.h"
#include "vm/code.h"
#include "vm/machine.h"
#include "vm/variants/selection.h"

namespace calf {
namespace {

// Each version costs as much as the first, and stays while a call may be running in it.
constexpr int kMostVersions = 12;

bool can_get_new_version(const Function& function, const Code& running) {
    if (!running.bytecode.allows_inlining || !machine().inlines_calls || runtime().functions->are_redefinable)
        return false;
    int versions = 0;
    for (const Code* code = &running; code != nullptr; code = code->discarded.get()) {
        ++versions;
    }
    return &running == &Code::of(function) && versions < kMostVersions;
}

bool has_small_callee(const Instruction& op) {
    if (op.is_polymorphic || op.cache.function == nullptr || op.cache.function->is_builtin()) return false;
    Machine::prepare(*op.cache.function);
    return runtime().loader->can_inline(*op.cache.function);
}

void stop_counting(const Instruction& op) {
    op.calls_until_hot = 0;
    select_call_again(op);
}

std::vector<HotCall> take_hot_calls(const Code& code, const Instruction& hottest) {
    std::vector<HotCall> calls;
    for (const Instruction& op : code.instructions()) {
        const bool is_counting = has_trait(op.opcode, trait::MakesCall) && op.calls_until_hot != 0;
        if (&op != &hottest && !(is_counting && is_warm(op) && has_small_callee(op))) continue;
        calls.push_back({code.op_index(&op), op.cache.function});
        stop_counting(op);
    }
    return calls;
}

void pass_on_history(const Code& old, const Code& code, const std::vector<uint32_t>& moved_to) {
    for (const Instruction& original : old.instructions()) {
        const Instruction& heir = *code.instruction_for(moved_to[old.op_index(&original)]);
        take_cache_of(original, heir);
        heir.is_polymorphic = original.is_polymorphic;
        if (has_trait(heir.opcode, trait::MakesCall)) heir.calls_until_hot = original.calls_until_hot;
    }
}

} // namespace

bool is_warm(const Instruction& op) {
    constexpr int32_t kPartsOfHot = 8;
    const int32_t hot = machine().hot_call_count;
    return (hot - op.calls_until_hot) * kPartsOfHot >= hot;
}

const Instruction* note_hot_call(Frame& frame, const Instruction& op, const Frame& call) {
    const Function& function = *frame.function;
    const Code& old = Code::of(frame);
    const LiftedMemoryLimit lifted;
    note_callee(op, *call.function);
    stop_counting(op);
    if (!can_get_new_version(function, old) || !has_small_callee(op)) return nullptr;
    std::optional<HotCode> hot = runtime().loader->inline_calls(function, take_hot_calls(old, op));
    if (!hot) return nullptr;

    auto code = std::make_unique<Code>(function, std::move(hot->code));
    pass_on_history(old, *code, hot->moved_to);
    const Instruction* same = code->instruction_for(hot->moved_to[old.op_index(&op)]);
    Machine::install_code(function, std::move(code));
    if (reinterpret_cast<const char*>(&frame) + function.frame_bytes > core().stack_limit) return nullptr;
    frame.pc = same;
    return same;
}

} // namespace calf

#include "engine/call_statistics.h"

#include <fmt/format.h>

#include <array>
#include <string_view>
#include <vector>

#include "optimizer/optimizer.h"
#include "runtime/binding/function_table.h"
#include "runtime/model/runtime.h"
#include "vm/code.h"

namespace calf {
namespace {

struct Counts {
    std::array<int, kOpcodeInfo.size()> ops{};
    int generic_sends = 0;
    int generic_sends_to_methods = 0;

    void add(const Bytecode& code) {
        std::vector<bool> is_method_call(code.temporaries.size());
        for (const Op& op : code.ops) {
            ++ops[static_cast<size_t>(op.opcode)];
            if (op.opcode == Opcode::INIT_METHOD_CALL || op.opcode == Opcode::INIT_STATIC_METHOD_CALL) {
                is_method_call[op.result.index] = true;
            }
            if (op.opcode == Opcode::NEW) is_method_call[op.op2.index] = true;
            if (!has_trait(op.opcode, trait::AsksCallee)) continue;
            ++generic_sends;
            if (is_method_call[op.op3.index]) ++generic_sends_to_methods;
        }
    }
};

const Code& before_inlining(const Code& code) {
    return code.bytecode.inlined_calls.empty() ? code : before_inlining(*code.discarded);
}

struct SavedFrames {
    int inlined = 0;
    int frameless = 0;

    void add(const Code& code) {
        inlined += static_cast<int>(code.bytecode.inlined_calls.size());
        for (const Instruction& op : code.instructions()) {
            if (op.opcode == Opcode::DO_ICALL && !op.is_inlined && op.cache.frameless != nullptr) ++frameless;
        }
    }
};

std::string row(std::string_view title, int before, int after) {
    return fmt::format("{:<26}{:>8}{:>8}", title, before, after);
}

std::string share_row(std::string_view title, int before, int after) {
    const double share = before == 0 ? 0 : 100.0 * (before - after) / before;
    return fmt::format("{}  {:.1f}% specialised\n", row(title, before, after), share);
}

} // namespace

std::string describe_call_statistics() {
    Counts before;
    Counts after;
    SavedFrames saved;
    int function_count = 0;
    for (const Function& function : runtime().functions->all()) {
        if (!function.executable) continue;
        ++function_count;
        before.add(optimize(function, {.optimize = false}));
        after.add(before_inlining(Code::of(function)).bytecode.unpacked());
        saved.add(Code::of(function));
    }

    std::string text = fmt::format("{:<26}{:>8}{:>8}\n",
                                   fmt::format("Functions that ran: {}", function_count), "before", "after");
    for (size_t opcode = 0; opcode < kOpcodeInfo.size(); ++opcode) {
        using namespace trait;
        if (!has_trait(static_cast<Opcode>(opcode), StartsCall | Sends | PreparesCall | MakesCall)) continue;
        text += row(kOpcodeInfo[opcode].name, before.ops[opcode], after.ops[opcode]) + '\n';
    }
    text += share_row("Generic sends", before.generic_sends, after.generic_sends);
    text +=
        share_row("  of them, to methods", before.generic_sends_to_methods, after.generic_sends_to_methods);
    text += row("Calls inlined", 0, saved.inlined) + '\n';
    return text + row("Built-ins with no frame", 0, saved.frameless) + '\n';
}

} // namespace calf

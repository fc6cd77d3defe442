// Runs each script of a corpus again and again, with an exception at the 1st, 2nd, ... Nth op that can throw.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "optimizer/dead_code.h"
#include "optimizer/frame_layout.h"
#include "optimizer/operands.h"
#include "optimizer/verifier.h"
#include "runtime/binding/function_table.h"
#include "runtime/binding/library.h"
#include "runtime/model/services.h"
#include "tests/support/harness.h"

namespace calf {
namespace {

struct FaultPlan {
    int points_passed = 0;
    int failing_point = 0; // From 1; 0 for none.
};

void fault_point() {
    FaultPlan& plan = runtime().state<FaultPlan>();
    if (++plan.points_passed == plan.failing_point) throw_new("Exception", "injected");
}

constexpr Builtin kFaultFunctions[] = {builtin<fault_point>("fault_point(): void")};

// No other code may run until the parameters are received.
size_t prologue_size(const Bytecode& code) {
    size_t size = 0;
    for (size_t index = 0; index < code.ops.size(); ++index) {
        const Opcode opcode = code.ops[index].opcode;
        if (info(opcode).name.starts_with("RECV") || opcode == Opcode::GENERATOR_CREATE) size = index + 1;
    }
    return size;
}

void append_fault_point(Bytecode& code, const Op& guarded, Operand name) {
    const Operand call{OperandKind::Temporary, static_cast<uint32_t>(code.temporaries.size())};
    code.temporaries.push_back(
        {.kind = TemporaryKind::Call, .callee = runtime().functions->find("fault_point")});
    const uint32_t handler = guarded.handler;
    code.ops.push_back({.opcode = Opcode::INIT_FCALL, .result = call, .op1 = name, .handler = handler});
    code.ops.push_back({.opcode = Opcode::DO_ICALL, .op1 = call, .handler = handler, .line = guarded.line});
}

// Puts a call of fault_point() before each op that can throw, under the same handler.
void add_fault_points(Bytecode& code) {
    const Operand name{OperandKind::Const, static_cast<uint32_t>(code.constants.size())};
    code.constants.emplace_back(runtime().intern("fault_point"));
    const size_t prologue = prologue_size(code);
    const std::vector<Op> original = std::exchange(code.ops, {});
    std::vector<uint32_t> new_index;
    for (size_t index = 0; index < original.size(); ++index) {
        const Op& op = original[index];
        new_index.push_back(static_cast<uint32_t>(code.ops.size()));
        const bool follows_fetch = index > 0 && has_trait(original[index - 1].opcode, trait::GivesPlace);
        if (info(op.opcode).can_throw() && index >= prologue && !follows_fetch)
            append_fault_point(code, op, name);
        code.ops.push_back(op);
    }
    renumber_targets(code, new_index);
    lay_out_frame(code);
    verify_after("fault injection", code);
}

class FaultyLoader final : public Loader {
public:
    explicit FaultyLoader(Loader& real) : real_(real) {}

    UnitRef load(std::string_view source, const String& file, Start start) override {
        return real_.load(source, file, start);
    }
    Bytecode prepare(const Function& function) override {
        Bytecode code = real_.prepare(function);
        add_fault_points(code);
        return code;
    }
    bool can_inline(const Function& callee) override { return real_.can_inline(callee); }
    std::optional<HotCode> inline_calls(const Function& caller, std::span<const HotCall> calls) override {
        return real_.inline_calls(caller, calls);
    }

private:
    Loader& real_;
};

struct Outcome {
    std::string output;
    std::string leaks;
    int points_passed = 0;
};

Outcome run_with_fault(const std::string& source, EngineOptions options, int failing_point) {
    Outcome outcome;
    Engine engine(options);
    Runtime& state = engine.runtime();
    FaultyLoader loader(*state.loader);
    state.loader = &loader;
    state.library->add("faults", kFaultFunctions);
    state.state<FaultPlan>().failing_point = failing_point;

    engine.set_output([&outcome](std::string_view text) { outcome.output += text; });
    engine.run_file(source, "script.php");
    engine.shut_down();
    outcome.points_passed = state.state<FaultPlan>().points_passed;
    outcome.leaks = engine.find_leaks();
    return outcome;
}

std::string read_script_file(const std::string& name) {
    std::ifstream file(CALF_SOURCE_ROOT "/tests/scripts/" + name);
    return {std::istreambuf_iterator<char>(file), {}};
}

// Under the sanitizers all the points take minutes.
int distance_between_faults() {
    const char* chosen = std::getenv("CALF_FAULT_STRIDE");
    return chosen != nullptr ? std::max(std::atoi(chosen), 1) : 1;
}

int inject_faults(const std::string& name, EngineOptions options) {
    const std::string source = read_script_file(name + ".php");
    const Outcome undisturbed = run_with_fault(source, options, 0);
    EXPECT_EQ(undisturbed.output, read_script_file(name + ".out")) << name;
    EXPECT_GT(undisturbed.points_passed, 0) << name;
    int throws = 0;
    for (int point = 1; point <= undisturbed.points_passed; point += distance_between_faults()) {
        ++throws;
        const Outcome outcome = run_with_fault(source, options, point);
        EXPECT_GE(outcome.points_passed, point);
        EXPECT_EQ(outcome.leaks, "") << name << " at point " << point << ", after:\n" << outcome.output;
    }
    return throws;
}

TEST(FaultInjection, NoThrowLeaks) {
    int throws = 0;
    for (const char* name :
         {"unwinding/operands", "unwinding/half_built", "unwinding/subjects", "unwinding/finally",
          "unwinding/generators", "unwinding/destructors", "unwinding/match_blocks", "moves/moved",
          "moves/readers", "fibers/dropped", "fibers/collected", "fibers/delegating", "unwinding/fibers",
          "unwinding/hooks"}) {
        throws += inject_faults(name, {.optimize = false});
        throws += inject_faults(name, {.stresses_inlining = true});
    }
    fmt::print("Injected {} throws.\n", throws);
}

} // namespace
} // namespace calf

// The analyses on bytecode built by hand, each against a slow and plain definition of its answer.
#include <gtest/gtest.h>

#include <random>
#include <set>
#include <string>
#include <vector>

#include "optimizer/dead_code.h"
#include "optimizer/dominators.h"
#include "optimizer/jumps.h"
#include "optimizer/ssa.h"
#include "optimizer/verifier.h"

namespace calf {
namespace {

constexpr uint32_t kVariableCount = 4;
constexpr uint32_t kSeeds = 300;

Operand temporary(uint32_t index) {
    return {OperandKind::Temporary, index};
}
Operand variable(uint32_t index) {
    return {OperandKind::Variable, index};
}

Bytecode body_of(std::vector<Op> ops) {
    Bytecode code;
    code.ops = std::move(ops);
    code.variables.resize(kVariableCount);
    code.temporaries.resize(2);
    return code;
}

// Reads and writes of variables among jumps to anywhere, with handlers strewn over them.
Bytecode random_body(uint32_t seed) {
    std::mt19937 random(seed);
    const auto below = [&](uint32_t bound) { return static_cast<uint32_t>(random() % bound); };
    const uint32_t size = 5 + below(40);
    Bytecode code = body_of({});
    code.handlers = {{.target = below(size)}, {.target = below(size)}};
    uint32_t handler = kNoHandler;
    for (uint32_t index = 0; index < size; ++index) {
        constexpr std::array kOpcodes = {Opcode::ECHO, Opcode::UNSET_CV, Opcode::PRE_INC, Opcode::JMPZ};
        if (below(5) == 0) handler = below(2) == 0 ? kNoHandler : below(2);
        Op op{.opcode = kOpcodes[below(kOpcodes.size())],
              .op1 = variable(below(kVariableCount)),
              .target = below(size),
              .handler = handler};
        if (below(12) == 0) replace_op(op, Opcode::JMP);
        code.ops.push_back(op);
    }
    code.ops.push_back({.opcode = Opcode::RETURN, .op1 = variable(0)});
    remove_dead_code(code);
    return code;
}

std::set<uint32_t> blocks_reached_without(const ControlFlowGraph& graph, uint32_t avoided) {
    std::set<uint32_t> reached;
    std::vector<uint32_t> pending = {ControlFlowGraph::kEntry};
    while (!pending.empty()) {
        const uint32_t block = pending.back();
        pending.pop_back();
        if (block == avoided || !reached.insert(block).second) continue;
        for (const Edge& edge : graph.successors(block)) {
            pending.push_back(edge.block);
        }
    }
    return reached;
}

TEST(Dominators, AreTheBlocksThatEveryPathGoesThrough) {
    for (uint32_t seed = 0; seed < kSeeds; ++seed) {
        const ControlFlowGraph graph(random_body(seed));
        const Dominators dominators(graph);
        ASSERT_TRUE(dominators.reaches_every_block()) << "seed " << seed;
        for (uint32_t candidate = 0; candidate < graph.size(); ++candidate) {
            const std::set<uint32_t> reached = blocks_reached_without(graph, candidate);
            for (uint32_t block = 0; block < graph.size(); ++block) {
                uint32_t ancestor = block;
                while (ancestor != kNoIndex && ancestor != candidate) {
                    ancestor = dominators.parent(ancestor);
                }
                ASSERT_EQ(ancestor == candidate, !reached.contains(block)) << "seed " << seed;
            }
        }
    }
}

// The ops whose operand can still hold what `writer` stored, by walking every path from it.
std::set<uint32_t> users_by_search(const Bytecode& code, const Ssa& ssa, uint32_t writer) {
    const Operand written = code.ops[writer].op1;
    std::set<uint32_t> visited;
    std::set<uint32_t> users;
    std::vector<uint32_t> pending = {writer + 1};
    const auto follow_exception = [&](const Op& op) {
        if (op.handler != kNoHandler) pending.push_back(code.handlers[op.handler].target);
    };
    follow_exception(code.ops[writer]);
    while (!pending.empty()) {
        const uint32_t index = pending.back();
        pending.pop_back();
        if (!visited.insert(index).second) continue;
        const Op& op = code.ops[index];
        follow_exception(op);
        if (op.op1 == written) users.insert(index);
        if (op.op1 == written && ssa.defined_by(index, 0) != kNoIndex) continue;
        if (info(op.opcode).can_continue()) pending.push_back(index + 1);
        if (info(op.opcode).has_target()) pending.push_back(op.target);
    }
    return users;
}

bool comes_from(const Ssa& ssa, uint32_t definition, uint32_t origin, std::set<uint32_t>& seen) {
    if (definition == origin) return true;
    if (!seen.insert(definition).second) return false;
    for (const uint32_t source : ssa.sources(definition)) {
        if (comes_from(ssa, source, origin, seen)) return true;
    }
    return false;
}

std::set<uint32_t> users_by_ssa(const Bytecode& code, const Ssa& ssa, uint32_t writer) {
    std::set<uint32_t> users;
    for (uint32_t index = 0; index < code.ops.size(); ++index) {
        std::set<uint32_t> seen;
        const uint32_t used = ssa.used_by(index, 0);
        if (used != kNoIndex && comes_from(ssa, used, ssa.defined_by(writer, 0), seen)) users.insert(index);
    }
    return users;
}

TEST(Ssa, LinksEachDefinitionToExactlyTheUsesThatItReaches) {
    for (uint32_t seed = 0; seed < kSeeds; ++seed) {
        const Bytecode code = random_body(seed);
        const Ssa ssa = Ssa::build(code).value();
        for (uint32_t writer = 0; writer < code.ops.size(); ++writer) {
            if (ssa.defined_by(writer, 0) == kNoIndex) continue;
            ASSERT_EQ(users_by_ssa(code, ssa, writer), users_by_search(code, ssa, writer)) << "seed " << seed;
        }
    }
}

TEST(Ssa, RemovingAnOpRewiresItsUsers) {
    Bytecode code = body_of({{.opcode = Opcode::UNSET_CV, .op1 = variable(0)},
                             {.opcode = Opcode::UNSET_CV, .op1 = variable(0)},
                             {.opcode = Opcode::RETURN, .op1 = variable(0)}});
    Ssa ssa = Ssa::build(code).value();
    ssa.remove_op(code, 1);
    EXPECT_EQ(code.ops[1].opcode, Opcode::NOP);
    EXPECT_EQ(users_by_ssa(code, ssa, 0), std::set<uint32_t>{2});
}

// Each of `count` branches assigns a variable of its own, under one handler, and then goes to the end or on.
Bytecode ladder(uint32_t count, bool falls_through) {
    Bytecode code = body_of({});
    const uint32_t end = 3 * count;
    code.variables.resize(count);
    code.handlers = {{.target = end}};
    for (uint32_t step = 0; step < count; ++step) {
        const uint32_t next = 3 * step + 3;
        code.ops.push_back({.opcode = Opcode::JMPZ, .op1 = variable(0), .target = next, .handler = 0});
        code.ops.push_back({.opcode = Opcode::PRE_INC, .op1 = variable(step), .handler = 0});
        code.ops.push_back({.opcode = Opcode::JMP, .target = falls_through ? std::min(next + 1, end) : end});
    }
    code.ops.push_back({.opcode = Opcode::RETURN, .op1 = variable(0)});
    return code;
}

TEST(Ssa, StaysLinearWhereManyEdgesMeetManyVariables) {
    const Bytecode code = ladder(5000, false);
    const Ssa ssa = Ssa::build(code).value();
    size_t source_count = 0;
    for (uint32_t definition = 0; definition < ssa.definition_count(); ++definition) {
        for ([[maybe_unused]] const uint32_t source : ssa.sources(definition)) {
            ++source_count;
        }
    }
    EXPECT_LT(ssa.definition_count() + source_count, 4 * code.ops.size());
}

TEST(Ssa, IsGivenUpWhereItWouldBeQuadratic) {
    EXPECT_TRUE(Ssa::build(ladder(50, true)).has_value());
    EXPECT_FALSE(Ssa::build(ladder(5000, true)).has_value());
}

TEST(Jumps, AnEndlessLoopStaysOne) {
    Bytecode code = body_of({{.opcode = Opcode::JMPZ, .op1 = variable(0), .target = 3},
                             {.opcode = Opcode::JMP, .target = 2},
                             {.opcode = Opcode::JMP, .target = 1},
                             {.opcode = Opcode::RETURN, .op1 = variable(0)}});
    thread_jumps(code);
    remove_dead_code(code);
    drop_needless_jumps(code);
    remove_nops(code);
    ASSERT_EQ(code.ops.size(), 3U);
    EXPECT_EQ(code.ops[1].opcode, Opcode::JMP);
    EXPECT_EQ(code.ops[1].target, 1U);
}

const Op kDefine{.opcode = Opcode::QM_ASSIGN, .result = temporary(0), .op1 = variable(0)};
const Op kConsume{.opcode = Opcode::FREE, .op1 = temporary(0)};
const Op kReturn{.opcode = Opcode::RETURN, .op1 = variable(0)};

std::string verdict_on(const Bytecode& code) {
    return find_violation(code).value_or("valid");
}

TEST(Verifier, AcceptsATemporaryThatOnlyAThrowFrees) {
    EXPECT_EQ(verdict_on(body_of({kDefine, {.opcode = Opcode::THROW, .op1 = variable(0)}})), "valid");
}

TEST(Verifier, FindsMisusedTemporaries) {
    EXPECT_EQ(verdict_on(body_of({kDefine, kConsume, kConsume, kReturn})),
              "op 0002: it uses a temporary that is not owned");
    EXPECT_EQ(verdict_on(body_of({kDefine, kDefine, kConsume, kReturn})),
              "op 0001: it defines a temporary that is already owned");
    EXPECT_EQ(verdict_on(body_of({kDefine, kReturn})), "op 0001: a temporary is still owned at this return");
}

TEST(Verifier, FindsPathsThatDisagree) {
    const Op skip{.opcode = Opcode::JMPZ, .op1 = variable(0), .target = 2};
    EXPECT_EQ(verdict_on(body_of({skip, kDefine, kReturn})),
              "op 0001: it leads to where another path owns other temporaries");
}

TEST(Verifier, FindsAHandlerThatWouldKeepAFreedTemporary) {
    Bytecode code = body_of({kDefine,
                             {.opcode = Opcode::TRY},
                             {.opcode = Opcode::FREE, .op1 = temporary(0), .handler = 0},
                             kReturn,
                             {.opcode = Opcode::THROW, .op1 = temporary(1)}});
    code.handlers = {{.target = 4, .temporary = 1}};
    EXPECT_EQ(verdict_on(code), "op 0002: its handler keeps a temporary that is gone if it throws");
}

TEST(Verifier, FindsBrokenControlFlow) {
    EXPECT_EQ(verdict_on(body_of({{.opcode = Opcode::JMP, .target = 1}})),
              "op 0000: its target is out of range");
    EXPECT_EQ(verdict_on(body_of({kDefine})), "op 0000: control runs past the last op");
    EXPECT_EQ(verdict_on(body_of({kReturn, kReturn})), "op 0001: it is unreachable");
}

} // namespace
} // namespace calf

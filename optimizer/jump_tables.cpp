#include "optimizer/jump_tables.h"

#include <optional>
#include <vector>

#include "runtime/operations/comparison.h"
#include "runtime/support/small_vector.h"

namespace calf {
namespace {

constexpr size_t kFewestCases = 4;

// T = IS_EQUAL subject key; JMPNZ T target
struct Case {
    Operand subject;
    const Value* key = nullptr;
    uint32_t target = 0;
    uint32_t end = 0; // The op after it.
};

// Whether a subject of the key's type equals it only if they are identical.
bool can_be_looked_up(const Value& key, bool is_strict) {
    return key.is_int() || (is_strict ? key.is_string() : is_non_numeric_string(key));
}

std::optional<Case> case_at(const Bytecode& code, uint32_t index) {
    using enum Opcode;
    if (code.ops[index].opcode == NOP) ++index;
    const Op& test = code.ops[index];
    const bool keeps_subject =
        test.opcode == CASE || test.opcode == CASE_STRICT ||
        ((test.opcode == IS_EQUAL || test.opcode == IS_IDENTICAL) && test.op1.is_variable());
    if (!keeps_subject || !test.op2.is_const()) return std::nullopt;
    const Op& jump = code.ops[index + 1];
    const Value& key = code.constants[test.op2.index];
    const bool is_strict = test.opcode == CASE_STRICT || test.opcode == IS_IDENTICAL;
    if (jump.opcode != JMPNZ || jump.op1 != test.result || !can_be_looked_up(key, is_strict))
        return std::nullopt;
    return Case{test.op1, &key, jump.target, index + 2};
}

using Cases = SmallVector<Case, 16>;

// Those that follow each other from `index` on, with one subject and one type of key.
void collect_cases(const Bytecode& code, uint32_t index, Cases& cases) {
    while (const std::optional<Case> next = case_at(code, index)) {
        if (!cases.empty() &&
            (next->subject != cases[0].subject || next->key->type() != cases[0].key->type()))
            return;
        cases.push_back(*next);
        index = next->end;
    }
}

JumpTable make_table(const Cases& cases) {
    JumpTable table;
    std::vector<Value> keys;
    for (const Case& one : cases) {
        keys.push_back(*one.key);
        table.targets.push_back(one.target);
    }
    table.cases = JumpTable::cases_for(keys);
    return table;
}

} // namespace

// The lookup takes the place of the first case's fetch, which is now a NOP.
void add_jump_tables(Bytecode& code) {
    for (uint32_t index = 0; index < code.ops.size(); ++index) {
        Op& lookup = code.ops[index];
        if (lookup.opcode != Opcode::NOP) continue;
        Cases cases;
        collect_cases(code, index, cases);
        if (cases.size() < kFewestCases) continue;
        lookup.opcode = cases[0].key->is_int() ? Opcode::SWITCH_LONG : Opcode::SWITCH_STRING;
        lookup.op1 = cases[0].subject;
        lookup.target = cases.back().end;
        lookup.extended = static_cast<uint32_t>(code.jump_tables.size());
        code.jump_tables.push_back(make_table(cases));
        index = lookup.target - 1;
    }
}

} // namespace calf

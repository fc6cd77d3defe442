// switch and match.

#include <algorithm>
#include <utility>

#include "compiler/function_compiler.h"
#include "runtime/operations/comparison.h"
#include "runtime/operations/conversions.h"

namespace calf::compiler {
namespace {

bool is_int(const Value& key) {
    return key.is_int();
}

bool is_int_or_string(const Value& key) {
    return key.is_int() || key.is_string();
}

// The opcode that can look these keys up in a table, if one can and there are enough of them to pay.
std::optional<Opcode> table_opcode(const std::vector<Value>& keys, bool is_strict) {
    constexpr size_t kFewestInts = 5;
    constexpr size_t kFewestOthers = 2;
    const auto all_are = [&keys](auto matches) { return std::all_of(keys.begin(), keys.end(), matches); };
    if (keys.size() < kFewestOthers) return std::nullopt;
    if (is_strict) return all_are(is_int_or_string) ? std::optional(Opcode::MATCH) : std::nullopt;
    if (keys.size() >= kFewestInts && all_are(is_int)) return Opcode::SWITCH_LONG;
    return all_are(is_non_numeric_string) ? std::optional(Opcode::SWITCH_STRING) : std::nullopt;
}

// PHP folds the keys until one rules a table out, and a key that it folds gets the subject's line.
size_t count_folded_early(const std::vector<Value>& keys, bool is_strict) {
    const auto fits_table = [&](const Value& key) {
        if (is_strict) return is_int_or_string(key);
        return key.type() == keys.front().type() && (is_int(key) || is_non_numeric_string(key));
    };
    return std::find_if_not(keys.begin(), keys.end(), fits_table) - keys.begin() + 1;
}

using Parts = SmallVector<const ast::Expr*, 8>;

// The operands, perhaps null, of the expressions that a constant one may be made of.
void add_parts(const ast::Expr& expr, Parts& parts) {
    const auto add = [&parts](auto... operands) { (parts.push_back(operands), ...); };
    if (const auto* binary = expr.try_as<ast::Binary>()) {
        add(binary->left, binary->right);
    } else if (const auto* unary = expr.try_as<ast::Unary>(); unary && unary->op <= ast::UnaryOp::Minus) {
        add(unary->operand);
    } else if (const auto* choice = expr.try_as<ast::Ternary>()) {
        add(choice->condition, choice->if_true, choice->if_false);
    } else if (const auto* index = expr.try_as<ast::Index>()) {
        add(index->base, index->index);
    } else if (const auto* property = expr.try_as<ast::Property>()) {
        add(property->object, property->name);
    } else if (const auto* array = expr.try_as<ast::ArrayLiteral>()) {
        for (const ast::ArrayItem& item : array->items) {
            add(item.key, item.value);
        }
    } else if (const auto* creation = expr.try_as<ast::New>()) {
        for (const ast::Argument& argument : creation->arguments.items) {
            add(argument.value);
        }
    }
}

} // namespace

void FunctionCompiler::switch_statement(const ast::Switch& statement) {
    const Operand subject = expression(*statement.subject);
    const Label end = emitter_.new_label();
    std::optional<Label> default_case;
    std::vector<Label> bodies;
    std::vector<Candidate> candidates;
    for (const ast::SwitchCase& clause : statement.cases) {
        bodies.push_back(emitter_.new_label());
        if (clause.ends_in_semicolon) {
            report_at(Severity::Deprecated,
                      "Case statements followed by a semicolon (;) are deprecated, use a colon (:) instead",
                      {*file_.unit.file, clause.line});
        }
        if (clause.value) {
            candidates.push_back({clause.value, bodies.back()});
        } else if (std::exchange(default_case, bodies.back())) {
            file_.line = clause.line;
            file_.fail("Switch statements may only contain one default clause");
        }
    }

    dispatch(subject, candidates, default_case.value_or(end), false);
    flow_.enter({Region::Kind::Switch, end, end});
    for (size_t i = 0; i < bodies.size(); ++i) {
        emitter_.bind(bodies[i]);
        statements(statement.cases[i].body);
    }
    flow_.leave();
    emitter_.bind(end);
    emitter_.discard(subject);
}

Operand FunctionCompiler::match(const ast::Match& expr) {
    const Operand subject = expression(*expr.subject);
    std::optional<Label> default_arm;
    std::vector<Label> bodies;
    std::vector<Candidate> candidates;
    for (const ast::MatchArm& arm : expr.arms) {
        bodies.push_back(emitter_.new_label());
        for (const ast::Expr* condition : arm.conditions) {
            candidates.push_back({condition, bodies.back()});
        }
        if (arm.conditions.empty() && std::exchange(default_arm, bodies.back())) {
            file_.line = arm.line;
            file_.fail("Match expressions may only contain one default arm");
        }
    }

    const Label miss = default_arm ? *default_arm : emitter_.new_label();
    dispatch(subject, candidates, miss, true);
    if (!default_arm) {
        emitter_.bind(miss);
        emitter_.emit({.opcode = Opcode::MATCH_ERROR, .op1 = subject});
    }

    const Label end = emitter_.new_label();
    const Operand result = bodies.empty() ? emitter_.constant(nullptr) : emitter_.temporary();
    for (size_t i = 0; i < bodies.size(); ++i) {
        emitter_.bind(bodies[i]);
        emitter_.move(result, expression(*expr.arms[i].body));
        if (i + 1 < bodies.size()) emitter_.jump(end);
    }
    emitter_.bind(end);
    emitter_.discard(subject);
    return result;
}

Operand FunctionCompiler::match_block(const ast::MatchBlock& block) {
    flow_.enter({Region::Kind::MatchBlock});
    statements(block.statements);
    const Operand result = block.result ? expression(*block.result) : emitter_.constant(nullptr);
    flow_.leave();
    return result;
}

// Jumps to the first candidate that equals the subject, or else to `miss`. The subject stays owned.
void FunctionCompiler::dispatch(Operand subject, const std::vector<Candidate>& candidates, Label miss,
                                bool is_strict) {
    std::vector<Value> keys;
    for (const Candidate& candidate : candidates) {
        keys.push_back(fold(*candidate.value).value_or(Value()));
    }
    if (const std::optional<Opcode> opcode = table_opcode(keys, is_strict)) {
        for (Value& key : keys) {
            if (key.is_string()) key = intern(key.as_string());
        }
        const uint32_t table = emitter_.add_jump_table(JumpTable::cases_for(keys));
        for (const Candidate& candidate : candidates) {
            emitter_.add_table_target(table, candidate.target);
        }
        emitter_.emit_jump({.opcode = *opcode, .op1 = subject, .extended = table}, miss);
        if (is_strict) return;
    }
    const uint32_t line = file_.line;
    const size_t early = count_folded_early(keys, is_strict);
    if (early <= candidates.size()) set_line_of_folded_parts(*candidates[early - 1].value, line);
    for (size_t position = 0; position < candidates.size(); ++position) {
        compare_candidate(subject, candidates[position], is_strict, position < early ? line : 0);
    }
    emitter_.jump(miss);
}

// In the key that rules a table out, PHP has by then folded every constant part, on the subject's line.
void FunctionCompiler::set_line_of_folded_parts(const ast::Expr& value, uint32_t line) {
    Parts parts;
    add_parts(value, parts);
    while (!parts.empty()) {
        const ast::Expr* part = parts.pop_back();
        if (!part || ast::is_scalar_literal(*part) || part->is<ast::Variable>()) continue;
        lines_if_folded_.emplace(part, line);
        add_parts(*part, parts);
    }
}

void FunctionCompiler::compare_candidate(Operand subject, const Candidate& candidate, bool is_strict,
                                         uint32_t folded_line) {
    const Value* constant_subject = emitter_.value_of(subject);
    if (!is_strict && constant_subject && constant_subject->is_bool()) {
        return branch(*candidate.value, constant_subject->is_true(), candidate.target);
    }
    const Operand value = expression(*candidate.value);
    if (folded_line != 0 && value.is_const() && !ast::is_scalar_literal(*candidate.value))
        file_.line = folded_line;
    const Operand is_equal =
        subject.is_temporary()
            ? emitter_.emit_value(
                  {.opcode = is_strict ? Opcode::CASE_STRICT : Opcode::CASE, .op1 = subject, .op2 = value})
            : arithmetic(is_strict ? ast::BinaryOp::Identical : ast::BinaryOp::Equal, subject, value);
    emitter_.emit_jump({.opcode = Opcode::JMPNZ, .op1 = is_equal}, candidate.target);
}

} // namespace calf::compiler

// Assignments of every kind, ++ and --, and destructuring.

#include <algorithm>

#include "compiler/function_compiler.h"

namespace calf::compiler {
namespace {

// The opcodes of one kind of assignment. A place that has none of its own is fetched and treated as a
// variable.
struct StoreOpcodes {
    std::optional<Opcode> element;
    Opcode property;
    Opcode static_property;

    std::optional<Opcode> of(const Place& target) const {
        if (target.ends_in(Step::Kind::Property)) return property;
        if (target.ends_in(Step::Kind::StaticProperty)) return static_property;
        return target.ends_in(Step::Kind::Element) ? element : std::nullopt;
    }
};

constexpr StoreOpcodes kAssign{Opcode::ASSIGN_DIM, Opcode::ASSIGN_OBJ, Opcode::ASSIGN_STATIC_PROP};
constexpr StoreOpcodes kAssignOp{Opcode::ASSIGN_DIM_OP, Opcode::ASSIGN_OBJ_OP, Opcode::ASSIGN_STATIC_PROP_OP};
constexpr StoreOpcodes kAssignRef{std::nullopt, Opcode::ASSIGN_OBJ_REF, Opcode::ASSIGN_STATIC_PROP_REF};
constexpr StoreOpcodes kIncDec{std::nullopt, Opcode::INCDEC_OBJ, Opcode::INCDEC_STATIC_PROP};

Opcode increment_opcode(const ast::IncDec& expr) {
    if (expr.is_prefix) return expr.increments ? Opcode::PRE_INC : Opcode::PRE_DEC;
    return expr.increments ? Opcode::POST_INC : Opcode::POST_DEC;
}

bool is_plain_item(const ast::ArrayItem& item) {
    return item.value && !item.key && !item.by_reference && !item.unpacks;
}

template <typename Visit>
void for_each_temporary(Place& place, Visit visit) {
    if (place.base.is_temporary()) visit(place.base);
    for (Step& step : place.steps) {
        if (step.key.is_temporary()) visit(step.key);
    }
}

} // namespace

Place FunctionCompiler::prepare_target(const ast::Expr& target, Fetch mode) {
    if (mode == Fetch::Write && variable_name(target) == "this") file_.fail("Cannot re-assign $this");
    check_writable(target);
    return prepare(target, mode);
}

Operand FunctionCompiler::assign(const ast::Assign& expr) {
    if (const auto* pattern = expr.target->try_as<ast::ArrayLiteral>()) {
        return destructuring_assign(*pattern, *expr.value);
    }
    const Place target = prepare_target(*expr.target);
    return store(target, assigned_value(target, *expr.value), expr.line);
}

// $x = c ? a : b;  =>  if (c) $x = a; else $x = b;
bool FunctionCompiler::try_assign_in_arms(const ast::Assign& expr) {
    const auto* choice = expr.value->try_as<ast::Ternary>();
    const std::string_view name = variable_name(*expr.target);
    if (!choice || !choice->if_true || name.empty() || is_superglobal(name)) return false;
    // The warning about an undefined arm names the arm's line, and any other the assignment's.
    if (choice->if_true->line != expr.line || choice->if_false->line != expr.line) return false;

    file_.line = expr.line;
    const Place target = prepare_target(*expr.target);
    check_ternary_nesting(*choice);
    const Label otherwise = emitter_.new_label();
    const Label end = emitter_.new_label();
    branch(*choice->condition, false, otherwise);
    emitter_.discard(store(target, expression(*choice->if_true), expr.line));
    emitter_.jump(end);
    emitter_.bind(otherwise);
    emitter_.discard(store(target, expression(*choice->if_false), expr.line));
    emitter_.bind(end);
    return true;
}

// In $a[0] = $a, the value must be taken before $a changes.
Operand FunctionCompiler::assigned_value(const Place& target, const ast::Expr& value) {
    const Operand operand = expression(value);
    if (!operand.is_variable() || !target.ends_in(Step::Kind::Element)) return operand;
    const bool may_be_container = operand == target.base || target.steps.front().kind == Step::Kind::Named;
    return may_be_container ? emitter_.copy(operand) : operand;
}

Operand FunctionCompiler::store(const Place& target, Operand value, uint32_t line) {
    file_.line = line;
    const std::optional<Opcode> opcode = kAssign.of(target);
    if (!opcode)
        return emitter_.emit_value(
            {.opcode = Opcode::ASSIGN, .op1 = fetch(target, Fetch::Write), .op2 = value});
    Op op = last_step(target, *opcode, Fetch::Write, value);
    op.op3 = value;
    return emitter_.emit_value(op);
}

Operand FunctionCompiler::store_reference(const Place& target, Operand source, uint8_t flags) {
    if (const std::optional<Opcode> opcode = kAssignRef.of(target)) {
        Op op = last_step(target, *opcode, Fetch::Write);
        op.op3 = source;
        op.flags = flags;
        return emitter_.emit_value(op);
    }
    const Operand place = fetch(target, Fetch::Write, PlaceUse::Reference);
    return emitter_.emit_value({.opcode = Opcode::ASSIGN_REF, .flags = flags, .op1 = place, .op2 = source});
}

Operand FunctionCompiler::assign_reference(const ast::AssignRef& expr) {
    const Place target = prepare_target(*expr.target);
    if (variable_name(*expr.source) == "GLOBALS") file_.fail("Cannot acquire reference to $GLOBALS");
    Operand source = reference_source(*expr.source);
    if (ast::is_call(*expr.source)) {
        if (!keep_returned_reference(source))
            file_.fail("Cannot use result of built-in function in write context");
        return store_reference(target, source, kFromCall);
    }
    // Fetching the target could move the source, so that is made a reference first.
    if (source.is_temporary() && !target.steps.empty()) {
        source = emitter_.emit_value({.opcode = Opcode::MAKE_REF, .op1 = source});
    }
    return store_reference(target, source);
}

// As an argument, `$a = &$b` or `[&$a] = $b` is the reference to $b. Nothing for any other expression.
std::optional<Operand> FunctionCompiler::assign_giving_reference(const ast::Expr& expr) {
    if (const auto* plain = expr.try_as<ast::Assign>(); plain && takes_references(*plain->target)) {
        return destructure_by_reference(plain->target->as<ast::ArrayLiteral>(), *plain->value);
    }
    const auto* binding = expr.try_as<ast::AssignRef>();
    if (!binding || !ast::is_variable(*binding->source) || variable_name(*binding->source) == "GLOBALS")
        return std::nullopt;
    const Place target = prepare_target(*binding->target);
    const Operand reference = make_reference(*binding->source);
    emitter_.discard(store_reference(target, emitter_.duplicate(reference)));
    return reference;
}

Operand FunctionCompiler::compound_assign(const ast::CompoundAssign& expr) {
    if (expr.op == ast::BinaryOp::Coalesce) return coalesce_assign(expr);
    const Place target = prepare_target(*expr.target, Fetch::ReadWrite);
    const Operand value = assigned_value(target, *expr.value);

    Op op{.opcode = Opcode::ASSIGN_OP, .op2 = value};
    if (const std::optional<Opcode> opcode = kAssignOp.of(target)) {
        op = last_step(target, *opcode, Fetch::ReadWrite, value);
        op.op3 = value;
    } else {
        op.op1 = fetch(target, Fetch::ReadWrite);
    }
    op.extended = static_cast<uint32_t>(opcode_of(expr.op));
    return emitter_.emit_value(op);
}

// The target's operands are evaluated once. The test uses copies of them, and the store the originals.
Operand FunctionCompiler::coalesce_assign(const ast::CompoundAssign& expr) {
    Place target = prepare_target(*expr.target);
    if (has_append(*expr.target)) file_.fail("Cannot use [] for reading");
    Place tested = target;
    for_each_temporary(tested, [this](Operand& operand) { operand = emitter_.duplicate(operand); });
    const Operand old_value = fetch(tested, Fetch::Quiet);

    const Label is_set = emitter_.new_label();
    const Label end = emitter_.new_label();
    const Operand result = emitter_.temporary();
    emitter_.emit_jump({.opcode = Opcode::COALESCE, .result = result, .op1 = old_value}, is_set);
    emitter_.move(result, store(target, assigned_value(target, *expr.value), expr.line));

    std::vector<Operand> unused;
    for_each_temporary(target, [&unused](Operand operand) { unused.push_back(operand); });
    if (!unused.empty()) emitter_.jump(end);
    emitter_.bind(is_set);
    for (const Operand operand : unused) {
        emitter_.discard(operand);
    }
    emitter_.bind(end);
    return result;
}

Operand FunctionCompiler::increment(const ast::IncDec& expr) {
    const Place target = prepare_target(*expr.target, Fetch::ReadWrite);
    const Operand no_identity = target.steps.empty() ? Operand{} : emitter_.constant(nullptr);
    if (const std::optional<Opcode> opcode = kIncDec.of(target)) {
        Op op = last_step(target, *opcode, Fetch::ReadWrite, no_identity);
        op.extended = static_cast<uint32_t>(increment_opcode(expr));
        return emitter_.emit_value(op);
    }
    const Operand place = fetch(target, Fetch::ReadWrite, PlaceUse::IncDec, no_identity);
    return emitter_.emit_value({.opcode = increment_opcode(expr), .op1 = place});
}

// Gives a value that is already computed to a variable or a pattern.
void FunctionCompiler::assign_to(const ast::Expr& target, Operand value, bool by_reference) {
    if (const auto* pattern = target.try_as<ast::ArrayLiteral>()) {
        destructure(*pattern, value);
        emitter_.discard(value);
        return;
    }
    const Place place = prepare_target(target);
    emitter_.discard(by_reference ? store_reference(place, value) : store(place, value, target.line));
}

Operand FunctionCompiler::destructuring_assign(const ast::ArrayLiteral& pattern, const ast::Expr& value) {
    if (takes_references(pattern)) return emitter_.copy(destructure_by_reference(pattern, value));
    // A variable is copied, since the pattern may assign to it.
    Operand source = expression(value);
    if (!source.is_temporary() && !source.is_const()) source = emitter_.copy(source);
    destructure(pattern, source);
    return source;
}

// Gives the reference to the source.
Operand FunctionCompiler::destructure_by_reference(const ast::ArrayLiteral& pattern, const ast::Expr& value) {
    if (!ast::is_variable_or_call(value)) file_.fail("Cannot assign reference to non referenceable value");
    const Operand reference = ast::is_call(value) ? reference_source(value) : make_reference(value);
    destructure(pattern, reference);
    return reference;
}

// Leaves `source` owned.
void FunctionCompiler::destructure(const ast::ArrayLiteral& pattern, Operand source) {
    file_.check_depth();
    const auto first = std::find_if(pattern.items.begin(), pattern.items.end(),
                                    [](const ast::ArrayItem& item) { return item.value != nullptr; });
    if (first == pattern.items.end()) file_.fail("Cannot use empty list");

    for (size_t position = 0; position < pattern.items.size(); ++position) {
        const ast::ArrayItem& item = pattern.items[position];
        check_pattern_item(pattern, item, first->key != nullptr);
        if (!item.value) continue;
        const Operand key = item.key ? expression(*item.key) : emitter_.constant(position);
        const bool by_reference = item.by_reference || takes_references(*item.value);
        const Opcode opcode = by_reference ? Opcode::FETCH_LIST_W : Opcode::FETCH_LIST_R;
        const uint32_t line = file_.line;
        assign_to(*item.value, emitter_.emit_value({.opcode = opcode, .op1 = source, .op2 = key}),
                  by_reference);
        // In PHP, an element or property among the targets does not move the line on.
        if (ast::is_variable(*item.value) && !item.value->is<ast::Variable>()) file_.line = line;
    }
}

void FunctionCompiler::check_pattern_item(const ast::ArrayLiteral& pattern, const ast::ArrayItem& item,
                                          bool is_keyed) const {
    if (!item.value) {
        if (is_keyed) file_.fail("Cannot use empty array entries in keyed array assignment");
        return;
    }
    if (item.unpacks) file_.fail("Spread operator is not supported in assignments");
    if (is_keyed != (item.key != nullptr))
        file_.fail("Cannot mix keyed and unkeyed array entries in assignments");
    if (const auto* inner = item.value->try_as<ast::ArrayLiteral>()) {
        if (inner->syntax == ast::ArraySyntax::Long) file_.fail("Cannot assign to array(), use [] instead");
        if (inner->syntax != pattern.syntax) file_.fail("Cannot mix [] and list()");
    } else if (!is_writable(*item.value)) {
        file_.fail("Assignments can only happen to writable values");
    }
}

// The statement [$a, $b] = [$b, $a] needs no array: the values wait in temporaries.
bool FunctionCompiler::try_parallel_assign(const ast::Assign& expr) {
    constexpr size_t kMostValues = 8;
    const auto* pattern = expr.target->try_as<ast::ArrayLiteral>();
    const auto* values = expr.value->try_as<ast::ArrayLiteral>();
    if (!pattern || !values || values->syntax == ast::ArraySyntax::List) return false;
    const size_t count = pattern->items.size();
    if (count == 0 || count > kMostValues || count != values->items.size()) return false;
    for (size_t i = 0; i < count; ++i) {
        const ast::ArrayItem& target = pattern->items[i];
        if (!is_plain_item(target) || !is_writable(*target.value) || !is_plain_item(values->items[i]))
            return false;
    }

    std::vector<Operand> waiting;
    for (const ast::ArrayItem& item : values->items) {
        const Operand value = expression(*item.value);
        waiting.push_back(value.is_temporary() || value.is_const() ? value : emitter_.copy(value));
    }
    for (size_t i = 0; i < count; ++i) {
        assign_to(*pattern->items[i].value, waiting[i], false);
    }
    return true;
}

} // namespace calf::compiler

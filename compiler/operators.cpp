// Unary, binary and ternary operators, and conditions that go straight to a jump.

#include <utility>

#include "compiler/function_compiler.h"
#include "runtime/operations/conversions.h"

namespace calf::compiler {
namespace {

using ast::BinaryOp;
using ast::UnaryOp;

Type type_of(ast::CastType type) {
    switch (type) {
    case ast::CastType::Int:
        return Type::Int;
    case ast::CastType::Float:
        return Type::Float;
    case ast::CastType::String:
        return Type::String;
    case ast::CastType::Array:
        return Type::Array;
    default:
        return Type::Object;
    }
}

// null, false and true are each the only value of their type.
bool is_singleton(const Value* value) {
    return value && (value->is_null() || value->is_bool());
}

bool is_logical(BinaryOp op) {
    return op == BinaryOp::And || op == BinaryOp::Or;
}

bool is_commutative_arithmetic(BinaryOp op) {
    return op == BinaryOp::Multiply || (op >= BinaryOp::BitAnd && op <= BinaryOp::BitXor);
}

bool is_symmetric_test(BinaryOp op) {
    return op == BinaryOp::Xor || (op >= BinaryOp::Equal && op <= BinaryOp::NotIdentical);
}

bool is_array(const Value* value) {
    return value && value->is_array();
}

} // namespace

Opcode opcode_of(BinaryOp op) {
    switch (op) {
    case BinaryOp::Add:
        return Opcode::ADD;
    case BinaryOp::Subtract:
        return Opcode::SUB;
    case BinaryOp::Multiply:
        return Opcode::MUL;
    case BinaryOp::Divide:
        return Opcode::DIV;
    case BinaryOp::Modulo:
        return Opcode::MOD;
    case BinaryOp::Power:
        return Opcode::POW;
    case BinaryOp::Concat:
        return Opcode::CONCAT;
    case BinaryOp::ShiftLeft:
        return Opcode::SL;
    case BinaryOp::ShiftRight:
        return Opcode::SR;
    case BinaryOp::BitAnd:
        return Opcode::BW_AND;
    case BinaryOp::BitOr:
        return Opcode::BW_OR;
    case BinaryOp::BitXor:
        return Opcode::BW_XOR;
    case BinaryOp::Equal:
        return Opcode::IS_EQUAL;
    case BinaryOp::NotEqual:
        return Opcode::IS_NOT_EQUAL;
    case BinaryOp::Identical:
        return Opcode::IS_IDENTICAL;
    case BinaryOp::NotIdentical:
        return Opcode::IS_NOT_IDENTICAL;
    case BinaryOp::Less:
    case BinaryOp::Greater:
        return Opcode::IS_SMALLER;
    case BinaryOp::LessOrEqual:
    case BinaryOp::GreaterOrEqual:
        return Opcode::IS_SMALLER_OR_EQUAL;
    case BinaryOp::Spaceship:
        return Opcode::SPACESHIP;
    default:
        return Opcode::BOOL_XOR;
    }
}

// Goes along the chain in a loop, and folds as long a start of it as is constant.
Operand FunctionCompiler::binary(const ast::Binary& expr) {
    const OperatorChain chain(expr);
    const ConstantFolder folder(scope_);
    const ast::Expr& first = chain.first_operand();
    auto link = chain.links.begin();
    Operand left;
    if (std::optional<Value> value = first.is<ast::Ternary>() ? std::nullopt : folder.fold(first)) {
        while (link != chain.links.end() && folder.apply(*value, **link)) {
            ++link;
        }
        if (link == chain.links.end()) return folded(expr, std::move(*value));
        left = emitter_.constant(std::move(*value));
    } else if (is_logical(expr.op)) {
        return logical(expr);
    } else {
        left = (*link)->op == BinaryOp::Coalesce ? access(first, Fetch::Quiet) : expression(first);
    }
    for (; link != chain.links.end(); ++link) {
        left = apply_operator((*link)->op, left, *(*link)->right);
    }
    return left;
}

Operand FunctionCompiler::apply_operator(BinaryOp op, Operand left, const ast::Expr& right) {
    switch (op) {
    case BinaryOp::And:
        return short_circuit(Opcode::JMPZ_EX, left, right);
    case BinaryOp::Or:
        return short_circuit(Opcode::JMPNZ_EX, left, right);
    case BinaryOp::Coalesce:
        return short_circuit(Opcode::COALESCE, left, right);
    case BinaryOp::Concat:
        return concatenation(left, expression(right));
    default:
        break;
    }
    // Only the left array of a comparison is watched for recursion.
    if (is_symmetric_test(op) && is_array(emitter_.value_of(left)))
        return arithmetic(op, expression(right), left);
    // In a test, the order shows only in which of two temporaries is freed first.
    const bool is_test = is_symmetric_test(op) && left.is_temporary();
    if (!is_test && !is_commutative_arithmetic(op)) return arithmetic(op, left, expression(right));

    const Rank left_rank = rank_of(left);
    const Operand other = expression(right);
    const bool swaps = (!is_test || other.is_temporary()) && left_rank < rank_of(other);
    return swaps ? arithmetic(op, other, left) : arithmetic(op, left, other);
}

// For an operand that was just compiled.
FunctionCompiler::Rank FunctionCompiler::rank_of(Operand operand) const {
    if (operand.is_const()) return Rank::Constant;
    if (operand.is_variable()) return Rank::Variable;
    if (!operand.is_temporary() || operand == unreferenceable_result_) return Rank::Computed;
    switch (emitter_.definition_of(operand).opcode) {
    case Opcode::DO_FCALL:
    case Opcode::NEW:
    case Opcode::YIELD:
    case Opcode::INCLUDE_OR_EVAL:
        return Rank::Returned;
    default:
        return Rank::Computed;
    }
}

// PHP converts a constant array first, so that its warning comes before any about the other operand.
Operand FunctionCompiler::concatenation(Operand left, Operand right) {
    if (is_array(emitter_.value_of(left))) left = cast_to_string(left);
    if (is_array(emitter_.value_of(right))) right = cast_to_string(right);
    return emitter_.emit_value({.opcode = Opcode::CONCAT, .op1 = left, .op2 = right});
}

Operand FunctionCompiler::arithmetic(BinaryOp op, Operand left, Operand right) {
    if (op == BinaryOp::Greater || op == BinaryOp::GreaterOrEqual) std::swap(left, right);
    if (op == BinaryOp::Identical || op == BinaryOp::NotIdentical) {
        if (is_singleton(emitter_.value_of(left))) std::swap(left, right);
        if (const Value* value = emitter_.value_of(right); is_singleton(value)) {
            const TypeMask mask = mask_of(value->type());
            const TypeMask wanted = op == BinaryOp::Identical ? mask : may_be::kAny & ~mask;
            return emitter_.emit_value({.opcode = Opcode::TYPE_CHECK, .op1 = left, .extended = wanted});
        }
    }
    return emitter_.emit_value({.opcode = opcode_of(op), .op1 = left, .op2 = right});
}

// `jump` gives the result if the left operand settles it.
Operand FunctionCompiler::short_circuit(Opcode jump, Operand left, const ast::Expr& right) {
    const Label end = emitter_.new_label();
    const Operand result = emitter_.temporary();
    emitter_.emit_jump({.opcode = jump, .result = result, .op1 = left}, end);
    const bool gives_bool = jump == Opcode::JMPZ_EX || jump == Opcode::JMPNZ_EX;
    emitter_.emit({.opcode = gives_bool ? Opcode::BOOL : Opcode::QM_ASSIGN,
                   .result = result,
                   .op1 = expression(right)});
    emitter_.bind(end);
    return result;
}

// a && b is compiled as a ? (bool) b : false, so no bool is made for `a`, and its type tests narrow in `b`.
Operand FunctionCompiler::logical(const ast::Binary& last) {
    const bool settles_if = last.op == BinaryOp::Or;
    const Label settled = emitter_.new_label();
    const Label end = emitter_.new_label();
    branch(*last.left, settles_if, settled);
    const Operand result = emitter_.emit_value({.opcode = Opcode::BOOL, .op1 = expression(*last.right)});
    emitter_.jump(end);
    emitter_.bind(settled);
    emitter_.move(result, emitter_.constant(settles_if));
    emitter_.bind(end);
    return result;
}

Operand FunctionCompiler::unary(const ast::Unary& expr) {
    if (std::optional<Value> value = fold(expr)) return folded(expr, std::move(*value));
    switch (expr.op) {
    case UnaryOp::Silence:
        return silence(*expr.operand);
    case UnaryOp::Empty:
        return isset_or_empty(*expr.operand, true);
    case UnaryOp::YieldFrom:
        return yield_from(*expr.operand);
    default:
        break;
    }

    const Operand operand = expression(*expr.operand);
    switch (expr.op) {
    case UnaryOp::Not:
        return emitter_.emit_value({.opcode = Opcode::BOOL_NOT, .op1 = operand});
    case UnaryOp::BitNot:
        return emitter_.emit_value({.opcode = Opcode::BW_NOT, .op1 = operand});
    case UnaryOp::Clone:
        return emitter_.emit_value({.opcode = Opcode::CLONE, .op1 = operand});
    case UnaryOp::Plus:
        return arithmetic(BinaryOp::Multiply, operand, emitter_.constant(1));
    case UnaryOp::Minus:
        return arithmetic(BinaryOp::Multiply, operand, emitter_.constant(-1));
    case UnaryOp::Print:
        emitter_.emit({.opcode = Opcode::ECHO, .op1 = operand});
        return emitter_.constant(1);
    case UnaryOp::Void:
        // Unlike discard(), this leaves a call its result, which tells #[NoDiscard] that it is meant.
        if (operand.is_temporary()) emitter_.emit({.opcode = Opcode::FREE, .op1 = operand});
        return operand.is_temporary() ? emitter_.constant(nullptr) : operand;
    default:
        emitter_.emit({.opcode = Opcode::THROW, .op1 = operand});
        return emitter_.constant(true);
    }
}

Operand FunctionCompiler::silence(const ast::Expr& operand) {
    const Operand level = emitter_.emit_value({.opcode = Opcode::BEGIN_SILENCE}, TemporaryKind::Silence);
    Operand result = expression(operand);
    if (result.is_variable()) result = emitter_.copy(result); // It must be read while errors are off.
    emitter_.emit({.opcode = Opcode::END_SILENCE, .op1 = level});
    return result;
}

Operand FunctionCompiler::cast(const ast::Cast& expr) {
    const Operand operand = expression(*expr.operand);
    if (expr.type == ast::CastType::Unset) file_.fail("The (unset) cast is no longer supported");
    if (expr.type == ast::CastType::Bool)
        return emitter_.emit_value({.opcode = Opcode::BOOL, .op1 = operand});
    return emitter_.emit_value(
        {.opcode = Opcode::CAST, .op1 = operand, .extended = static_cast<uint32_t>(type_of(expr.type))});
}

Operand FunctionCompiler::ternary(const ast::Ternary& expr) {
    if (!in_constant_expression_) check_ternary_nesting(expr);
    if (!expr.if_true) return short_circuit(Opcode::JMP_SET, expression(*expr.condition), *expr.if_false);

    const Label otherwise = emitter_.new_label();
    const Label end = emitter_.new_label();
    branch(*expr.condition, false, otherwise);
    const Operand if_true = expression(*expr.if_true);
    const Operand result = emitter_.copy(if_true);
    emitter_.jump(end);
    emitter_.bind(otherwise);
    emitter_.move(result, expression(*expr.if_false));
    emitter_.bind(end);
    return result;
}

void FunctionCompiler::check_ternary_nesting(const ast::Ternary& expr) const {
    const auto* inner = expr.condition->try_as<ast::Ternary>();
    if (!inner || inner->parenthesized || (!inner->if_true && !expr.if_true)) return;
    const std::string_view head = inner->if_true ? "a ? b :" : "a ?:";
    const std::string_view middle = inner->if_true ? "c" : "b";
    const std::string_view tail = !expr.if_true ? "?: d" : inner->if_true ? "? d : e" : "? c : d";
    file_.fail(
        "Unparenthesized `{0} {1} {2}` is not supported. Use either `({0} {1}) {2}` or `{0} ({1} {2})`", head,
        middle, tail);
}

Operand FunctionCompiler::instance_test(const ast::Instanceof& expr) {
    const Operand object = expression(*expr.object);
    if (object.is_const()) return emitter_.constant(false);
    return emitter_.emit_value(
        {.opcode = Opcode::INSTANCEOF, .op1 = object, .op2 = whole_class_operand(*expr.class_ref)});
}

// Jumps to `target` if the condition's truth is `jump_if`. No bool is made for !, && or ||.
void FunctionCompiler::branch(const ast::Expr& condition, bool jump_if, Label target) {
    file_.check_depth();
    if (const auto* negation = condition.try_as<ast::Unary>(); negation && negation->op == UnaryOp::Not) {
        return branch(*negation->operand, !jump_if, target);
    }
    if (const auto* chain = condition.try_as<ast::Binary>(); chain && is_logical(chain->op)) {
        return branch_on_chain(*chain, jump_if, target);
    }
    if (const auto* cast = condition.try_as<ast::Cast>(); cast && cast->type == ast::CastType::Bool) {
        return branch(*cast->operand, jump_if, target);
    }
    if (condition.is<ast::Isset>()) return branch_on_isset(condition.as<ast::Isset>(), jump_if, target);
    branch_on_operand(expression(condition), jump_if, target);
}

void FunctionCompiler::branch_on_isset(const ast::Isset& condition, bool jump_if, Label target) {
    file_.line = condition.line;
    const Label end = emitter_.new_label();
    for (const ast::Expr* operand : condition.operands.first(condition.operands.size() - 1)) {
        branch_on_operand(isset_or_empty(*operand, false), false, jump_if ? end : target);
    }
    branch_on_operand(isset_or_empty(*condition.operands.back(), false), jump_if, target);
    emitter_.bind(end);
}

void FunctionCompiler::branch_on_operand(Operand operand, bool jump_if, Label target) {
    if (const Value* value = emitter_.value_of(operand); value && !is_nan(*value)) {
        return to_bool(*value) == jump_if ? emitter_.jump(target) : emitter_.note_arrival(target);
    }
    emitter_.emit_jump({.opcode = jump_if ? Opcode::JMPNZ : Opcode::JMPZ, .op1 = operand}, target);
}

// For a && b && c, or the same with ||.
void FunctionCompiler::branch_on_chain(const ast::Binary& last, bool jump_if, Label target) {
    SmallVector<const ast::Expr*, 8> earlier; // The operands before the last one, from right to left.
    const ast::Expr* rest = last.left;
    for (; rest->is<ast::Binary>() && rest->as<ast::Binary>().op == last.op;
         rest = rest->as<ast::Binary>().left) {
        earlier.push_back(rest->as<ast::Binary>().right);
    }
    earlier.push_back(rest);

    const bool settles_if = last.op == BinaryOp::Or;
    const Label end = emitter_.new_label();
    while (!earlier.empty()) {
        branch(*earlier.pop_back(), settles_if, settles_if == jump_if ? target : end);
    }
    branch(*last.right, jump_if, target);
    emitter_.bind(end);
}

} // namespace calf::compiler

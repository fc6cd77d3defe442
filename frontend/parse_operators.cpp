// Prefix, infix and assignment operators.

#include <optional>
#include <string>

#include "frontend/parser.h"

namespace calf::ast {
namespace {

struct InfixOperator {
    Precedence precedence = Precedence::Lowest;
    BinaryOp op = BinaryOp::Add; // unused by "?", "|>" and "instanceof"
};

// Any other token has the lowest precedence, and so ends an expression.
constexpr InfixOperator infix_operator(Tok token) {
    switch (token) {
    case Tok::Or:
        return {Precedence::Or, BinaryOp::Or};
    case Tok::Xor:
        return {Precedence::Xor, BinaryOp::Xor};
    case Tok::And:
        return {Precedence::And, BinaryOp::And};
    case Tok::Question:
        return {Precedence::Ternary};
    case Tok::Coalesce:
        return {Precedence::Coalesce, BinaryOp::Coalesce};
    case Tok::BooleanOr:
        return {Precedence::BooleanOr, BinaryOp::Or};
    case Tok::BooleanAnd:
        return {Precedence::BooleanAnd, BinaryOp::And};
    case Tok::Pipe:
        return {Precedence::BitOr, BinaryOp::BitOr};
    case Tok::Caret:
        return {Precedence::BitXor, BinaryOp::BitXor};
    case Tok::Ampersand:
    case Tok::AmpersandBeforeVariable:
        return {Precedence::BitAnd, BinaryOp::BitAnd};
    case Tok::Equal:
        return {Precedence::Equality, BinaryOp::Equal};
    case Tok::NotEqual:
        return {Precedence::Equality, BinaryOp::NotEqual};
    case Tok::Identical:
        return {Precedence::Equality, BinaryOp::Identical};
    case Tok::NotIdentical:
        return {Precedence::Equality, BinaryOp::NotIdentical};
    case Tok::Spaceship:
        return {Precedence::Equality, BinaryOp::Spaceship};
    case Tok::Less:
        return {Precedence::Comparison, BinaryOp::Less};
    case Tok::LessOrEqual:
        return {Precedence::Comparison, BinaryOp::LessOrEqual};
    case Tok::Greater:
        return {Precedence::Comparison, BinaryOp::Greater};
    case Tok::GreaterOrEqual:
        return {Precedence::Comparison, BinaryOp::GreaterOrEqual};
    case Tok::PipeInto:
        return {Precedence::Pipe};
    case Tok::Dot:
        return {Precedence::Concat, BinaryOp::Concat};
    case Tok::ShiftLeft:
        return {Precedence::Shift, BinaryOp::ShiftLeft};
    case Tok::ShiftRight:
        return {Precedence::Shift, BinaryOp::ShiftRight};
    case Tok::Plus:
        return {Precedence::Sum, BinaryOp::Add};
    case Tok::Minus:
        return {Precedence::Sum, BinaryOp::Subtract};
    case Tok::Star:
        return {Precedence::Product, BinaryOp::Multiply};
    case Tok::Slash:
        return {Precedence::Product, BinaryOp::Divide};
    case Tok::Percent:
        return {Precedence::Product, BinaryOp::Modulo};
    case Tok::Instanceof:
        return {Precedence::Instanceof};
    case Tok::Power:
        return {Precedence::Power, BinaryOp::Power};
    default:
        return {};
    }
}

constexpr std::optional<BinaryOp> compound_assignment(Tok token) {
    switch (token) {
    case Tok::PlusAssign:
        return BinaryOp::Add;
    case Tok::MinusAssign:
        return BinaryOp::Subtract;
    case Tok::StarAssign:
        return BinaryOp::Multiply;
    case Tok::SlashAssign:
        return BinaryOp::Divide;
    case Tok::PercentAssign:
        return BinaryOp::Modulo;
    case Tok::PowerAssign:
        return BinaryOp::Power;
    case Tok::DotAssign:
        return BinaryOp::Concat;
    case Tok::ShiftLeftAssign:
        return BinaryOp::ShiftLeft;
    case Tok::ShiftRightAssign:
        return BinaryOp::ShiftRight;
    case Tok::AmpersandAssign:
        return BinaryOp::BitAnd;
    case Tok::PipeAssign:
        return BinaryOp::BitOr;
    case Tok::CaretAssign:
        return BinaryOp::BitXor;
    case Tok::CoalesceAssign:
        return BinaryOp::Coalesce;
    default:
        return std::nullopt;
    }
}

// A right-associative operator lets its right operand hold the same operator.
constexpr Precedence right_operand_context(Precedence precedence) {
    if (precedence == Precedence::Coalesce) return Precedence::Ternary;
    if (precedence == Precedence::Power) return Precedence::Unary;
    return precedence;
}

constexpr bool is_cast(Tok token) {
    return token >= Tok::IntCast && token <= Tok::UnsetCast;
}

constexpr bool is_include(Tok token) {
    return token >= Tok::Include && token <= Tok::RequireOnce;
}

// Longer ones are left to the compiler, so that a chain of them is not copied again and again.
constexpr size_t kLongestJoinedLiteral = 128;

bool is_short_literal(const Expr& expr) {
    if (const auto* text = expr.try_as<StringLiteral>()) return text->value.size() <= kLongestJoinedLiteral;
    return expr.is<IntLiteral>();
}

std::string text_of(const Expr& literal) {
    if (const auto* text = literal.try_as<StringLiteral>()) return std::string(text->value);
    return std::to_string(literal.as<IntLiteral>().value);
}

} // namespace

bool Parser::starts_expression(Tok token) {
    switch (token) {
    // clang-format off
    case Tok::Variable: case Tok::Dollar: case Tok::Integer: case Tok::Float: case Tok::QuotedString:
    case Tok::DoubleQuote: case Tok::HeredocStart: case Tok::Backtick: case Tok::LeftParen: case Tok::LeftBracket:
    case Tok::Array: case Tok::List: case Tok::Static: case Tok::Readonly: case Tok::New: case Tok::Clone:
    case Tok::Bang: case Tok::Tilde: case Tok::Plus: case Tok::Minus: case Tok::At: case Tok::Increment:
    case Tok::Decrement: case Tok::Print: case Tok::Throw: case Tok::Yield: case Tok::YieldFrom: case Tok::Exit:
    case Tok::Isset: case Tok::Empty: case Tok::Match: case Tok::Function: case Tok::Fn: case Tok::Attribute:
        // clang-format on
        return true;
    default:
        return is_name(token) || is_cast(token) || is_include(token) || is_magic_constant(token);
    }
}

// Takes operators for as long as they bind more tightly than `context`.
Expr* Parser::parse_expression(Precedence context) {
    const NestingGuard guard(*this);
    Expr* left = parse_unary();
    for (;;) {
        const auto [precedence, op] = infix_operator(kind());
        if (precedence <= context) return left;
        tokens_.advance();
        if (precedence == Precedence::Ternary) {
            left = parse_ternary(left);
        } else if (precedence == Precedence::Instanceof) {
            left = make<Instanceof>(left->line, left, parse_class_reference());
        } else if (precedence == Precedence::Pipe) {
            left = make<Pipe>(left->line, left, parse_expression(precedence));
        } else if (precedence == Precedence::Concat) {
            left = parse_concatenation(left);
        } else {
            left = make<Binary>(left->line, op, left, parse_expression(right_operand_context(precedence)));
            const bool associates =
                precedence != Precedence::Equality && precedence != Precedence::Comparison;
            if (!associates && infix_operator(kind()).precedence == precedence) fail_unexpected();
        }
    }
}

Expr* Parser::parse_optional_expression() {
    return starts_expression(kind()) ? parse_expression() : nullptr;
}

ExprList Parser::parse_expressions() {
    return parse_separated(Tok::Comma, [this]() -> const Expr* { return parse_expression(); });
}

// Where its value is not used, an expression may be cast to void.
Expr* Parser::parse_discarded_expression() {
    return at(Tok::VoidCast) ? parse_prefix(UnaryOp::Void, Precedence::Lowest) : parse_expression();
}

Expr* Parser::parse_parenthesized() {
    expect(Tok::LeftParen);
    Expr* inner = parse_expression();
    require(Tok::RightParen);
    return inner;
}

// As in PHP, two literals become one, which makes ${'v' . 1} a plain variable.
Expr* Parser::parse_concatenation(const Expr* left) {
    const Expr* right = parse_expression(Precedence::Concat);
    if (!is_short_literal(*left) || !is_short_literal(*right))
        return make<Binary>(left->line, BinaryOp::Concat, left, right);
    return make<StringLiteral>(left->line, arena_.add_text(text_of(*left) + text_of(*right)));
}

Expr* Parser::parse_ternary(const Expr* condition) {
    const Expr* if_true = at(Tok::Colon) ? nullptr : parse_expression();
    require(Tok::Colon);
    return make<Ternary>(condition->line, condition, if_true, parse_expression(Precedence::Ternary));
}

Expr* Parser::parse_unary() {
    const Tok token = kind();
    switch (token) {
    case Tok::Bang:
        return parse_prefix(UnaryOp::Not, Precedence::Not);
    case Tok::Tilde:
        return parse_prefix(UnaryOp::BitNot, Precedence::Unary);
    case Tok::Plus:
        return parse_prefix(UnaryOp::Plus, Precedence::Unary);
    case Tok::Minus:
        return parse_prefix(UnaryOp::Minus, Precedence::Unary);
    case Tok::At:
        return parse_prefix(UnaryOp::Silence, Precedence::Unary);
    case Tok::Clone:
        return parse_clone();
    case Tok::Print:
        return parse_prefix(UnaryOp::Print, Precedence::Yield);
    case Tok::Throw:
        return parse_prefix(UnaryOp::Throw, Precedence::Lowest);
    case Tok::YieldFrom:
        function_.yields = true;
        return parse_prefix(UnaryOp::YieldFrom, Precedence::Yield);
    case Tok::Yield:
        return parse_yield();
    case Tok::Increment:
    case Tok::Decrement: {
        tokens_.advance();
        const Expr* target = parse_variable();
        return make<IncDec>(target->line, target, token == Tok::Increment, true);
    }
    default:
        break;
    }

    if (is_cast(token)) {
        tokens_.advance();
        const Expr* operand = parse_expression(Precedence::Unary);
        return make<Cast>(operand->line, counted_from<CastType>(Tok::IntCast, token), operand);
    }
    if (is_include(token)) {
        tokens_.advance();
        const Expr* operand = token == Tok::Eval ? parse_parenthesized() : parse_expression();
        return make<Include>(operand->line, counted_from<IncludeForm>(Tok::Include, token), operand);
    }
    return parse_assignment(parse_primary());
}

Expr* Parser::parse_prefix(UnaryOp op, Precedence precedence) {
    tokens_.advance();
    const Expr* operand = parse_expression(precedence);
    return make<Unary>(operand->line, op, operand);
}

// In "clone ($a)->b" the parentheses start the operand. With anything but one plain argument they make a
// call.
Expr* Parser::parse_clone() {
    if (tokens_.peek().kind != Tok::LeftParen) return parse_prefix(UnaryOp::Clone, Precedence::Clone);
    const Token keyword = take();
    const Arguments arguments = parse_arguments();
    if (arguments.items.size() != 1 || !arguments.items[0].name.empty() || arguments.items[0].unpacks)
        return make_keyword_call(keyword, arguments);
    // The parser made the node, so it may still change it.
    Expr* start = const_cast<Expr*>(arguments.items[0].value);
    start->parenthesized = true;
    const Expr* operand = parse_assignment(continue_chain(start));
    return make<Unary>(operand->line, UnaryOp::Clone, operand);
}

Expr* Parser::parse_yield() {
    tokens_.advance();
    function_.yields = true;
    if (!starts_expression(kind())) return make<Yield>(line());
    const Expr* first = parse_expression(Precedence::Yield);
    if (!accept(Tok::DoubleArrow)) return make<Yield>(first->line, nullptr, first);
    const Expr* value = parse_expression(Precedence::Yield);
    return make<Yield>(value->line, first, value);
}

// An assignment binds to the variable before it whatever the context, so !$a = f() is !($a = f()).
Expr* Parser::parse_assignment(Expr* target) {
    if (target->parenthesized) return target;
    if (const auto* array = target->try_as<ArrayLiteral>()) {
        if (array->syntax == ArraySyntax::List && !at(Tok::Assign)) fail_unexpected({Tok::Assign});
        if (array->syntax == ArraySyntax::Long || !accept(Tok::Assign)) return target;
        return make<Assign>(target->line, target, parse_expression(Precedence::Assignment));
    }
    if (!is_variable_or_call(*target)) return target;

    if (accept(Tok::Assign)) {
        if (accept_ampersand()) return make<AssignRef>(target->line, target, parse_variable());
        return make<Assign>(target->line, target, parse_expression(Precedence::Assignment));
    }
    if (const std::optional<BinaryOp> op = compound_assignment(kind())) {
        tokens_.advance();
        return make<CompoundAssign>(target->line, *op, target, parse_expression(Precedence::Assignment));
    }
    if (at(Tok::Increment) || at(Tok::Decrement)) {
        return make<IncDec>(target->line, target, take().kind == Tok::Increment, false);
    }
    return target;
}

} // namespace calf::ast

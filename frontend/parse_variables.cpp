// Variables, and the chains of offsets, members and calls that hang on an operand.

#include <algorithm>

#include "frontend/characters.h"
#include "frontend/parser.h"

namespace calf::ast {
namespace {

constexpr std::string_view kDereferencers = R"("->" or "?->" or "[")";

bool is_literal(const Expr& expr, std::string_view text) {
    return expr.is<StringLiteral>() && expr.as<StringLiteral>().value == text;
}

bool is_bare_constant(const Expr& expr) {
    return !expr.parenthesized && (expr.is<Constant>() || expr.is<MagicConstant>());
}

} // namespace

Expr* Parser::parse_variable() {
    const NestingGuard guard(*this);
    Expr* expr = at(Tok::New) ? parse_new() : parse_access_chain();
    if (expr->is<New>() && !expr->parenthesized && tokens_.previous_kind() != Tok::RightParen &&
        expr->as<New>().class_ref)
        fail_unexpected({Tok::LeftParen});
    if (expr->parenthesized || !is_variable_or_call(*expr)) fail_expecting(kDereferencers);
    return expr;
}

Expr* Parser::parse_variable_before(std::initializer_list<Tok> followers) {
    Expr* variable = parse_variable();
    if (std::find(followers.begin(), followers.end(), kind()) == followers.end())
        fail_expecting(kDereferencers);
    return variable;
}

// $name, $$name or ${expression}
Expr* Parser::parse_simple_variable() {
    return make_variable(parse_variable_name());
}

// The same, but gives only the name, which may be a static property's.
const Expr* Parser::parse_variable_name() {
    if (at(Tok::Variable)) {
        const Token token = take();
        return make<StringLiteral>(token.line, token.text.substr(1));
    }
    if (!accept(Tok::Dollar)) fail_unexpected({Tok::Variable, Tok::Dollar});
    if (accept(Tok::LeftBrace)) {
        const Expr* name = parse_expression();
        require(Tok::RightBrace);
        return name;
    }
    if (!at(Tok::Variable) && !at(Tok::Dollar)) fail_unexpected({Tok::Variable, Tok::LeftBrace, Tok::Dollar});
    const NestingGuard guard(*this);
    return parse_simple_variable();
}

Variable* Parser::make_variable(const Expr* name) {
    if (const auto* literal = name->try_as<StringLiteral>())
        mention_variable({literal->value, false, name->line});
    return make<Variable>(name->line, name);
}

Expr* Parser::parse_access_chain() {
    return continue_chain(parse_chain_start());
}

Expr* Parser::continue_chain(Expr* expr) {
    for (;;) {
        switch (kind()) {
        case Tok::LeftBracket:
            expr = parse_index(expr);
            break;
        case Tok::Arrow:
        case Tok::NullsafeArrow:
            expr = parse_member(expr);
            break;
        case Tok::DoubleColon:
            if (is_bare_constant(*expr)) return expr;
            expr = parse_static_member(expr);
            break;
        case Tok::LeftParen: {
            if (is_bare_constant(*expr)) return expr;
            const uint32_t call_line = expr->is<Name>() ? expr->line : line();
            expr = make<Call>(call_line, expr, parse_arguments());
            break;
        }
        default:
            return expr;
        }
    }
}

// Gives a Name only where "(" or "::" follows.
Expr* Parser::parse_chain_start() {
    switch (kind()) {
    case Tok::Variable:
    case Tok::Dollar:
        return parse_simple_variable();
    case Tok::QuotedString:
        return parse_quoted_string();
    case Tok::DoubleQuote:
        return parse_interpolated_string();
    case Tok::LeftBracket:
    case Tok::Array:
        return parse_array();
    case Tok::LeftParen: {
        Expr* inner = parse_parenthesized();
        inner->parenthesized = true;
        return inner;
    }
    case Tok::Static:
    case Tok::Readonly: {
        const Tok follower = at(Tok::Static) ? Tok::DoubleColon : Tok::LeftParen;
        if (at(Tok::Readonly)) script_.keywords_used_as_names.push_back(tokens_.current().text.data());
        Name* name = parse_name();
        if (!at(follower)) fail_unexpected({follower});
        return name;
    }
    default:
        break;
    }

    if (is_magic_constant(kind())) {
        const Token token = take();
        return make<MagicConstant>(token.line, counted_from<Magic>(Tok::MagicLine, token.kind));
    }
    if (!is_name(kind())) fail_unexpected();
    Name* name = parse_name();
    if (at(Tok::LeftParen) || at(Tok::DoubleColon)) return name;
    return make<Constant>(name->line, name);
}

Expr* Parser::parse_index(const Expr* base) {
    tokens_.advance();
    const Expr* index = parse_optional_expression();
    expect(Tok::RightBracket);
    return make<Index>(base->line, base, index);
}

Expr* Parser::parse_member(const Expr* object) {
    const bool nullsafe = take().kind == Tok::NullsafeArrow;
    const Expr* name = parse_member_name();
    if (at(Tok::LeftParen)) return make<MethodCall>(object->line, object, name, parse_arguments(), nullsafe);
    return make_property(object, name, nullsafe);
}

Expr* Parser::make_property(const Expr* object, const Expr* name, bool nullsafe) {
    if (!function_.hooked_property.empty() && object->is<Variable>()) {
        function_.uses_hooked_property |=
            is_literal(*object->as<Variable>().name, "this") && is_literal(*name, function_.hooked_property);
    }
    return make<Property>(object->line, object, name, nullsafe);
}

const Expr* Parser::parse_member_name() {
    if (at(Tok::Identifier)) {
        const Token token = take();
        return make<StringLiteral>(token.line, token.text);
    }
    if (at(Tok::Variable) || at(Tok::Dollar)) return parse_simple_variable();
    if (!accept(Tok::LeftBrace))
        fail_unexpected({Tok::Identifier, Tok::Variable, Tok::LeftBrace, Tok::Dollar});
    const Expr* name = parse_expression();
    require(Tok::RightBrace);
    return name;
}

Expr* Parser::parse_static_member(const Expr* class_ref) {
    tokens_.advance();
    const Expr* method = nullptr;
    if (at(Tok::Variable) || at(Tok::Dollar)) {
        const Expr* name = parse_variable_name();
        if (!at(Tok::LeftParen)) return make<StaticProperty>(class_ref->line, class_ref, name);
        method = make_variable(name);
    } else if (at(Tok::LeftBrace)) {
        method = parse_member_name();
        if (!at(Tok::LeftParen)) return make<ComputedClassConstant>(class_ref->line, class_ref, method);
    } else {
        const uint32_t name_line = line();
        const std::string_view name = parse_identifier();
        if (!at(Tok::LeftParen)) {
            if (chars::equal_ignoring_case(name, "class")) return make<ClassName>(class_ref->line, class_ref);
            return make<ClassConstant>(class_ref->line, class_ref, name);
        }
        method = make<StringLiteral>(name_line, name);
    }
    return make<StaticCall>(class_ref->line, class_ref, method, parse_arguments());
}

// What follows "new" or "instanceof": a chain with no calls, since a "(" opens the constructor's arguments.
const Expr* Parser::parse_class_reference() {
    if (at(Tok::LeftParen)) return parse_parenthesized();
    const Expr* expr = at(Tok::Variable) || at(Tok::Dollar) ? parse_simple_variable() : parse_class_name();
    for (;;) {
        if (accept(Tok::DoubleColon)) {
            expr = make<StaticProperty>(expr->line, expr, parse_variable_name());
        } else if (expr->is<Name>()) {
            return expr;
        } else if (at(Tok::LeftBracket)) {
            expr = parse_index(expr);
        } else if (at(Tok::Arrow) || at(Tok::NullsafeArrow)) {
            const bool nullsafe = take().kind == Tok::NullsafeArrow;
            expr = make_property(expr, parse_member_name(), nullsafe);
        } else {
            return expr;
        }
    }
}

Arguments Parser::parse_arguments() {
    expect(Tok::LeftParen);
    if (accept(Tok::RightParen)) return {};
    if (at(Tok::Ellipsis) && tokens_.peek().kind == Tok::RightParen) {
        tokens_.advance();
        tokens_.advance();
        return {.makes_closure = true};
    }
    return {.items = parse_until(Tok::RightParen, starts_argument, [this] { return parse_argument(); })};
}

bool Parser::starts_argument(Tok token) {
    return starts_expression(token) || is_identifier(token) || token == Tok::Ellipsis;
}

// A keyword is taken for a name whenever no expression could go on from it, so the error asks for the ":".
bool Parser::at_argument_name() {
    if (!is_identifier(kind())) return false;
    const Tok next = tokens_.peek().kind;
    switch (kind()) {
    case Tok::Array:
    case Tok::List:
    case Tok::Match:
    case Tok::Isset:
    case Tok::Empty:
    case Tok::Eval:
    case Tok::Readonly:
        return next != Tok::LeftParen;
    case Tok::Static:
        return next != Tok::DoubleColon && next != Tok::Function && next != Tok::Fn;
    default:
        return next == Tok::Colon || !starts_expression(kind());
    }
}

Argument Parser::parse_argument() {
    if (accept(Tok::Ellipsis)) return {.value = parse_expression(), .unpacks = true};
    if (at_argument_name()) {
        const std::string_view name = parse_identifier();
        expect(Tok::Colon);
        return {.name = name, .value = parse_expression()};
    }
    return {.value = parse_expression()};
}

} // namespace calf::ast

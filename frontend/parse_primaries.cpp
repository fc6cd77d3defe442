// Operands: numbers, arrays, "new", "match" and the other forms that open with a keyword.

#include "frontend/literals.h"
#include "frontend/parser.h"

namespace calf::ast {

Expr* Parser::parse_primary() {
    switch (kind()) {
    case Tok::Integer: {
        const Token token = take();
        return make<IntLiteral>(token.line, *integer_literal_value(token.text));
    }
    case Tok::Float: {
        const Token token = take();
        return make<FloatLiteral>(token.line, float_literal_value(token.text));
    }
    case Tok::Empty: {
        tokens_.advance();
        const Expr* operand = parse_parenthesized();
        return make<Unary>(operand->line, UnaryOp::Empty, operand);
    }
    case Tok::HeredocStart:
        return parse_heredoc();
    case Tok::Backtick:
        return parse_interpolated_string();
    case Tok::List:
        return parse_array();
    case Tok::New:
        return parse_new();
    case Tok::Exit:
        return parse_exit();
    case Tok::Isset:
        return parse_isset();
    case Tok::Match:
        return parse_match();
    case Tok::Attribute:
        return parse_closure(parse_attributes());
    case Tok::Static:
        if (tokens_.peek().kind != Tok::Function && tokens_.peek().kind != Tok::Fn)
            return parse_access_chain();
        [[fallthrough]];
    case Tok::Function:
    case Tok::Fn:
        return parse_closure(std::exchange(pending_attributes_, {}));
    default:
        return parse_access_chain();
    }
}

// [...], array(...) or list(...)
Expr* Parser::parse_array() {
    const Tok opener = take().kind;
    const ArraySyntax syntax = opener == Tok::LeftBracket ? ArraySyntax::Short
                               : opener == Tok::Array     ? ArraySyntax::Long
                                                          : ArraySyntax::List;
    if (syntax != ArraySyntax::Short) expect(Tok::LeftParen);

    const uint32_t first_line = line();
    ArenaList<ArrayItem> items(arena_);
    do {
        items.push_back(parse_array_item());
    } while (accept(Tok::Comma));
    const uint32_t array_line = items.front().value ? items.front().value->line : first_line;
    if (!items.back().value) items.pop_back();

    expect(syntax == ArraySyntax::Short ? Tok::RightBracket : Tok::RightParen);
    return make<ArrayLiteral>(array_line, items.view(), syntax);
}

ArrayItem Parser::parse_array_item() {
    const auto parse_referenced = [this] {
        return parse_variable_before({Tok::Comma, Tok::RightBracket, Tok::RightParen});
    };
    if (accept(Tok::Ellipsis)) return {.value = parse_expression(), .unpacks = true};
    if (accept_ampersand()) return {.value = parse_referenced(), .by_reference = true};
    if (!starts_expression(kind())) return {};

    const Expr* first = parse_array_value();
    if (!accept(Tok::DoubleArrow)) return {.value = first};
    if (accept_ampersand()) return {.key = first, .value = parse_referenced(), .by_reference = true};
    return {.key = first, .value = parse_array_value()};
}

// Only in an array may list(...) stand without an "=" after it.
Expr* Parser::parse_array_value() {
    if (!at(Tok::List)) return parse_expression();
    const NestingGuard guard(*this);
    Expr* list = parse_array();
    return at(Tok::Assign) || at(Tok::DoubleArrow) ? parse_assignment(list) : list;
}

// Only with its arguments, or as an anonymous class, does it start a chain.
Expr* Parser::parse_new() {
    tokens_.advance();
    const bool names_class =
        is_name(kind()) || at(Tok::Static) || at(Tok::Variable) || at(Tok::Dollar) || at(Tok::LeftParen);
    if (!names_class) return continue_chain(parse_anonymous_class(parse_attributes()));
    const Expr* class_ref = parse_class_reference();
    if (!at(Tok::LeftParen)) return make<New>(class_ref->line, class_ref);
    return continue_chain(make<New>(class_ref->line, class_ref, nullptr, parse_arguments()));
}

Expr* Parser::parse_exit() {
    const Token keyword = take();
    return make_keyword_call(keyword, at(Tok::LeftParen) ? parse_arguments() : Arguments{});
}

// Of the global function that the keyword stands for.
Expr* Parser::make_keyword_call(const Token& keyword, const Arguments& arguments) {
    const Name* name = make<Name>(keyword.line, spelling_of(keyword.kind), NameForm::FullyQualified);
    return make<Call>(keyword.line, name, arguments);
}

Expr* Parser::parse_isset() {
    tokens_.advance();
    expect(Tok::LeftParen);
    const ExprList operands = parse_until(Tok::RightParen, starts_expression,
                                          [this]() -> const Expr* { return parse_expression(); });
    return make<Isset>(operands.front()->line, operands);
}

Expr* Parser::parse_match() {
    tokens_.advance();
    const Expr* subject = parse_parenthesized();
    expect(Tok::LeftBrace);
    ArenaList<MatchArm> arms(arena_);
    while (at(Tok::Default) || starts_expression(kind())) {
        arms.push_back(parse_match_arm());
        if (!accept(Tok::Comma) && !arms.back().body->is<MatchBlock>()) break;
    }
    expect(Tok::RightBrace);
    return make<Match>(subject->line, subject, arms.view());
}

MatchArm Parser::parse_match_arm() {
    const uint32_t arm_line = line();
    ArenaList<const Expr*> conditions(arena_);
    if (accept(Tok::Default)) {
        accept(Tok::Comma);
    } else {
        do {
            conditions.push_back(parse_expression());
        } while (accept(Tok::Comma) && starts_expression(kind()));
    }
    if (!at(Tok::LeftBrace)) expect(Tok::DoubleArrow);
    return {conditions.view(), at(Tok::LeftBrace) ? parse_match_block() : parse_expression(), arm_line};
}

Expr* Parser::parse_match_block() {
    const uint32_t block_line = line();
    StmtList statements = parse_block(Place::MatchBlock)->statements;
    const ExprStmt* last = statements.empty() ? nullptr : statements.back()->try_as<ExprStmt>();
    if (!last || last->is_terminated) return make<MatchBlock>(block_line, statements);
    return make<MatchBlock>(block_line, statements.first(statements.size() - 1), last->expr);
}

} // namespace calf::ast

// Statements, in both the braced and the alternative syntax.

#include "frontend/parser.h"

namespace calf::ast {

bool Parser::starts_statement(Tok token) {
    switch (token) {
    // clang-format off
    case Tok::LeftBrace: case Tok::Semicolon: case Tok::InlineHtml: case Tok::Echo: case Tok::If: case Tok::While:
    case Tok::Do: case Tok::For: case Tok::Foreach: case Tok::Switch: case Tok::Break: case Tok::Continue:
    case Tok::Return: case Tok::Goto: case Tok::Try: case Tok::Global: case Tok::Unset: case Tok::Declare:
    case Tok::Abstract: case Tok::Final: case Tok::Class: case Tok::Interface: case Tok::Trait: case Tok::Enum:
    case Tok::HaltCompiler: case Tok::VoidCast:
        // clang-format on
        return true;
    default:
        return starts_expression(token);
    }
}

// Stops at the first token that starts no statement.
StmtList Parser::parse_statements(Place place) {
    ArenaList<const Stmt*> statements(arena_);
    for (;;) {
        if (place == Place::Top && (at(Tok::Namespace) || at(Tok::Use) || at(Tok::Const))) {
            statements.push_back(parse_top_statement());
        } else if (!starts_statement(kind())) {
            return statements.view();
        } else {
            statements.push_back(parse_statement(place));
        }
    }
}

const Stmt* Parser::parse_statement(Place place) {
    const NestingGuard guard(*this);
    if (place == Place::Body) return parse_plain_statement(place);
    if (at(Tok::HaltCompiler)) return parse_halt_compiler(place);

    const Attributes attributes = parse_attributes();
    if (at_function_declaration()) return parse_function_declaration(attributes);
    if (at_class_declaration()) return parse_class_declaration(attributes);
    if (!attributes.empty()) {
        if (place == Place::Top && at(Tok::Const)) return parse_constants(attributes);
        const Tok keyword = at(Tok::Static) ? tokens_.peek().kind : kind();
        if (keyword != Tok::Function && keyword != Tok::Fn) fail_unexpected();
        pending_attributes_ = attributes;
    }
    return parse_plain_statement(place);
}

const Stmt* Parser::parse_plain_statement(Place place) {
    switch (kind()) {
    case Tok::LeftBrace:
        return parse_block();
    case Tok::Semicolon:
        return make<Block>(take().line);
    case Tok::If:
        return parse_if();
    case Tok::While:
        return parse_while();
    case Tok::Do:
        return parse_do_while();
    case Tok::For:
        return parse_for();
    case Tok::Foreach:
        return parse_foreach();
    case Tok::Switch:
        return parse_switch();
    case Tok::Break:
    case Tok::Continue:
    case Tok::Return:
    case Tok::Goto:
        return parse_jump();
    case Tok::Try:
        return parse_try();
    case Tok::Echo:
    case Tok::InlineHtml:
        return parse_echo();
    case Tok::Global:
        return parse_global();
    case Tok::Unset:
        return parse_unset();
    case Tok::Declare:
        return parse_declare();
    case Tok::Static:
        if (tokens_.peek().kind == Tok::Variable) return parse_static_variables();
        break;
    case Tok::Identifier:
        if (tokens_.peek().kind == Tok::Colon) {
            const Token name = take();
            tokens_.advance();
            return make<Label>(name.line, name.text);
        }
        break;
    default:
        break;
    }

    const bool is_void = at(Tok::VoidCast);
    const Expr* expr = parse_discarded_expression();
    const bool is_result = place == Place::MatchBlock && at(Tok::RightBrace) && !is_void;
    if (!is_result) require(Tok::Semicolon);
    return make<ExprStmt>(expr->line, expr, !is_result);
}

const Block* Parser::parse_block(Place place) {
    const uint32_t block_line = expect(Tok::LeftBrace).line;
    const StmtList statements = parse_statements(place);
    require(Tok::RightBrace);
    return make<Block>(block_line, statements);
}

// The statements after the ":" of the alternative syntax.
const Block* Parser::parse_bare_block() {
    const uint32_t block_line = expect(Tok::Colon).line;
    return make<Block>(block_line, parse_statements());
}

const Stmt* Parser::parse_body(Tok alternative_end) {
    if (!at(Tok::Colon)) return parse_statement(Place::Body);
    const Block* body = parse_bare_block();
    require(alternative_end);
    expect(Tok::Semicolon);
    return body;
}

const Stmt* Parser::parse_if() {
    ArenaList<IfBranch> branches(arena_);
    for (;;) {
        const bool is_elseif = take().kind == Tok::Elseif;
        const Expr* condition = parse_parenthesized();
        if (!is_elseif && at(Tok::Colon)) {
            const Stmt* alternative = parse_alternative_if(condition);
            if (branches.empty()) return alternative;
            branches.push_back({nullptr, alternative});
            break;
        }
        branches.push_back({condition, parse_statement(Place::Body), is_elseif});
        if (at(Tok::Elseif)) continue;
        if (!accept(Tok::Else)) break;
        if (at(Tok::If)) continue;
        branches.push_back({nullptr, parse_statement(Place::Body)});
        break;
    }
    return make<If>(branches.front().condition->line, branches.view());
}

const Stmt* Parser::parse_alternative_if(const Expr* condition) {
    ArenaList<IfBranch> branches(arena_);
    branches.push_back({condition, parse_bare_block()});
    while (accept(Tok::Elseif)) {
        branches.push_back({parse_parenthesized(), parse_bare_block(), true});
    }
    if (accept(Tok::Else)) {
        branches.push_back({nullptr, parse_bare_block()});
        require(Tok::Endif);
    } else if (!accept(Tok::Endif)) {
        fail_unexpected({Tok::Elseif, Tok::Else, Tok::Endif});
    }
    expect(Tok::Semicolon);
    return make<If>(condition->line, branches.view());
}

const Stmt* Parser::parse_while() {
    tokens_.advance();
    const Expr* condition = parse_parenthesized();
    return make<While>(condition->line, condition, parse_body(Tok::Endwhile));
}

const Stmt* Parser::parse_do_while() {
    tokens_.advance();
    const Stmt* body = parse_statement(Place::Body);
    expect(Tok::While);
    const Expr* condition = parse_parenthesized();
    expect(Tok::Semicolon);
    return make<DoWhile>(body->line, body, condition);
}

const Stmt* Parser::parse_for() {
    For* loop = make<For>(take().line);
    expect(Tok::LeftParen);
    loop->initializers = parse_for_clause(Tok::Semicolon, false);
    loop->conditions = parse_for_clause(Tok::Semicolon, true);
    loop->steps = parse_for_clause(Tok::RightParen, false);
    loop->body = parse_body(Tok::Endfor);
    return loop;
}

ExprList Parser::parse_for_clause(Tok closer, bool gives_value) {
    ExprList items;
    if (starts_expression(kind()) || at(Tok::VoidCast)) {
        items = parse_separated(Tok::Comma, [this]() -> const Expr* { return parse_discarded_expression(); });
        const auto* last = items.back()->try_as<Unary>();
        if (gives_value && last && last->op == UnaryOp::Void) fail_unexpected({Tok::Comma});
    }
    expect(closer);
    return items;
}

const Stmt* Parser::parse_foreach() {
    tokens_.advance();
    expect(Tok::LeftParen);
    const Expr* subject = parse_expression();
    require(Tok::As);
    ForeachTarget key{};
    ForeachTarget value = parse_foreach_target();
    if (accept(Tok::DoubleArrow)) key = std::exchange(value, parse_foreach_target());
    expect(Tok::RightParen);
    return make<Foreach>(subject->line, subject, key, value, parse_body(Tok::Endforeach));
}

ForeachTarget Parser::parse_foreach_target() {
    if (at(Tok::List)) return {parse_array()};
    if (at(Tok::LeftBracket)) return {parse_access_chain()};
    const bool by_reference = accept_ampersand();
    return {parse_variable_before({Tok::RightParen, Tok::DoubleArrow}), by_reference};
}

const Stmt* Parser::parse_switch() {
    tokens_.advance();
    const Expr* subject = parse_parenthesized();
    if (!at(Tok::Colon) && !at(Tok::LeftBrace)) fail_unexpected({Tok::Colon, Tok::LeftBrace});
    const bool is_alternative = take().kind == Tok::Colon;
    accept(Tok::Semicolon);

    ArenaList<SwitchCase> cases(arena_);
    while (at(Tok::Case) || at(Tok::Default)) {
        const Token keyword = take();
        const Expr* value = keyword.kind == Tok::Case ? parse_expression() : nullptr;
        const bool ends_in_semicolon = accept(Tok::Semicolon);
        if (!ends_in_semicolon && !accept(Tok::Colon)) fail_expecting(value ? "" : R"(":" or ";")");
        cases.push_back({value, parse_statements(), keyword.line, ends_in_semicolon});
    }
    if (is_alternative) {
        if (!accept(Tok::Endswitch)) fail_unexpected({Tok::Endswitch, Tok::Case, Tok::Default});
        expect(Tok::Semicolon);
    } else if (!accept(Tok::RightBrace)) {
        fail_unexpected({Tok::Case, Tok::Default, Tok::RightBrace});
    }
    return make<Switch>(subject->line, subject, cases.view());
}

// break, continue, return or goto
const Stmt* Parser::parse_jump() {
    const Tok keyword = take().kind;
    if (keyword == Tok::Goto) {
        const Token label = expect(Tok::Identifier);
        expect(Tok::Semicolon);
        return make<Goto>(label.line, label.text);
    }
    const Expr* operand = parse_optional_expression();
    const uint32_t jump_line = operand ? operand->line : line();
    expect(Tok::Semicolon);
    if (keyword == Tok::Return) return make<Return>(jump_line, operand);
    return make<Break>(jump_line, operand, keyword == Tok::Continue);
}

const Stmt* Parser::parse_try() {
    tokens_.advance();
    const Block* body = parse_block();
    ArenaList<Catch> catches(arena_);
    while (accept(Tok::Catch)) {
        expect(Tok::LeftParen);
        const NameList classes = parse_class_names(Tok::Pipe);
        const std::string_view variable = at(Tok::Variable) ? parse_variable_token() : std::string_view();
        expect(Tok::RightParen);
        catches.push_back({classes, variable, parse_block()});
    }
    return make<Try>(body->line, body, catches.view(), accept(Tok::Finally) ? parse_block() : nullptr);
}

const Stmt* Parser::parse_echo() {
    const Token first = take();
    if (first.kind == Tok::InlineHtml) {
        const Expr* html = make<StringLiteral>(first.line, first.text);
        return make<Echo>(first.line, ExprList(arena_.add(html), 1));
    }
    const ExprList values = parse_expressions();
    expect_list_end(Tok::Semicolon);
    return make<Echo>(values.front()->line, values);
}

const Stmt* Parser::parse_global() {
    tokens_.advance();
    const ExprList variables =
        parse_separated(Tok::Comma, [this]() -> const Expr* { return parse_simple_variable(); });
    expect_list_end(Tok::Semicolon);
    return make<Global>(variables.front()->line, variables);
}

const Stmt* Parser::parse_static_variables() {
    tokens_.advance();
    const List<Definition> variables =
        parse_separated(Tok::Comma, [this] { return parse_variable_definition(); });
    expect_list_end(Tok::Semicolon);
    return make<StaticVariables>(variables.front().line, variables);
}

const Stmt* Parser::parse_unset() {
    tokens_.advance();
    expect(Tok::LeftParen);
    const ExprList targets = parse_until(Tok::RightParen, starts_expression, [this]() -> const Expr* {
        return parse_variable_before({Tok::Comma, Tok::RightParen});
    });
    expect(Tok::Semicolon);
    return make<Unset>(targets.front()->line, targets);
}

const Stmt* Parser::parse_declare() {
    tokens_.advance();
    expect(Tok::LeftParen);
    const List<Definition> directives = parse_constant_definitions();
    expect_list_end(Tok::RightParen);
    const Stmt* body = accept(Tok::Semicolon) ? nullptr : parse_body(Tok::Enddeclare);
    return make<Declare>(directives.front().line, directives, body);
}

// $name or $name = value
Definition Parser::parse_variable_definition() {
    const uint32_t name_line = line();
    const std::string_view name = parse_variable_token();
    return {name, accept(Tok::Assign) ? parse_expression() : nullptr, name_line, tokens_.take_doc_comment()};
}

// The "= value" after a name that was just read.
Definition Parser::parse_constant_definition(std::string_view name) {
    const uint32_t name_line = tokens_.previous_line();
    expect(Tok::Assign);
    return {name, parse_expression(), name_line, tokens_.take_doc_comment()};
}

List<Definition> Parser::parse_constant_definitions() {
    return parse_separated(Tok::Comma,
                           [this] { return parse_constant_definition(expect(Tok::Identifier).text); });
}

} // namespace calf::ast

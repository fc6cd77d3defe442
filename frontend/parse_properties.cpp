// Properties and their hooks.

#include "frontend/characters.h"
#include "frontend/parser.h"

namespace calf::ast {

const Stmt* Parser::parse_properties(Attributes attributes, Modifiers modifiers) {
    const uint32_t first_line = line();
    const Type* type = starts_type(kind()) ? parse_type(false) : nullptr;
    const List<Definition> properties =
        parse_separated(Tok::Comma, [this] { return parse_variable_definition(); });
    const Hooks* hooks = properties.size() == 1 ? parse_hooks(properties.front().name) : nullptr;
    if (!hooks) expect_list_end(Tok::Semicolon);
    return make<Properties>(first_line, attributes, modifiers, type, properties, hooks);
}

// Null if there are no braces.
const Hooks* Parser::parse_hooks(std::string_view property) {
    if (!accept(Tok::LeftBrace)) return nullptr;
    const NestingGuard guard(*this);
    const FunctionScope outer =
        std::exchange(function_, {.mentioned = ArenaList<Capture>(arena_), .hooked_property = property});
    ArenaList<const Function*> items(arena_);
    while (!accept(Tok::RightBrace)) {
        items.push_back(parse_hook(property));
    }
    const Hooks* hooks = arena_.add(Hooks{items.view(), function_.uses_hooked_property});
    function_ = outer;
    return hooks;
}

const Function* Parser::parse_hook(std::string_view property) {
    const Attributes attributes = parse_attributes();
    const Modifiers modifiers = check_modifiers(take_modifiers(), kFinal, "a property hook");
    Function* hook = make<Function>(line(), FunctionForm::Hook, attributes, modifiers);
    hook->returns_reference = accept_ampersand();
    hook->name = expect(Tok::Identifier).text;
    hook->doc_comment = tokens_.take_doc_comment();
    hook->has_parameter_list = at(Tok::LeftParen);
    if (hook->has_parameter_list) hook->parameters = parse_parameters();

    if (at(Tok::LeftBrace)) {
        hook->body = parse_block();
    } else if (accept(Tok::DoubleArrow)) {
        const Expr* value = hook->short_body = parse_expression();
        require(Tok::Semicolon);
        if (chars::equal_ignoring_case(hook->name, "set")) {
            const Expr* self = make_variable(make<StringLiteral>(value->line, "this"));
            const Expr* target = make_property(self, make<StringLiteral>(value->line, property), false);
            hook->body = make<ExprStmt>(value->line, make<Assign>(value->line, target, value), true);
        } else {
            hook->body = make<Return>(value->line, value);
        }
    } else if (!accept(Tok::Semicolon)) {
        fail_unexpected({Tok::DoubleArrow, Tok::Semicolon, Tok::LeftBrace});
    }
    hook->end_line = tokens_.previous_line();
    hook->is_generator = std::exchange(function_.yields, false);
    return hook;
}

} // namespace calf::ast

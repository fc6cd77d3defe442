// Classes, interfaces, traits and enums, and their members.

#include "frontend/parser.h"

namespace calf::ast {
namespace {

constexpr Modifiers kClassModifiers = kAbstract | kFinal | kReadonly;
constexpr Modifiers kMethodModifiers = kVisibility | kStatic | kAbstract | kFinal;
constexpr Modifiers kPropertyModifiers = kMethodModifiers | kSetVisibility | kReadonly;

constexpr ClassForm class_form_of(Tok token) {
    switch (token) {
    case Tok::Interface:
        return ClassForm::Interface;
    case Tok::Trait:
        return ClassForm::Trait;
    case Tok::Enum:
        return ClassForm::Enum;
    default:
        return ClassForm::Class;
    }
}

} // namespace

bool Parser::at_class_declaration() {
    if (at(Tok::Readonly)) return tokens_.peek().kind != Tok::LeftParen; // a function may be called readonly
    return at(Tok::Abstract) || at(Tok::Final) || (kind() >= Tok::Class && kind() <= Tok::Enum);
}

const Stmt* Parser::parse_class_declaration(Attributes attributes) {
    const Modifiers modifiers = check_modifiers(take_modifiers(kClassModifiers), kClassModifiers, "a class");
    if (modifiers != 0 && !at(Tok::Class))
        fail_unexpected({Tok::Abstract, Tok::Final, Tok::Readonly, Tok::Class});
    const Token keyword = take();
    Class* declaration = make<Class>(keyword.line, class_form_of(keyword.kind), attributes, modifiers);
    declaration->name = expect(Tok::Identifier).text;
    finish_class(*declaration);
    return declaration;
}

Expr* Parser::parse_anonymous_class(Attributes attributes) {
    const Modifiers modifiers =
        check_modifiers(take_modifiers(kClassModifiers), kReadonly, "an anonymous class");
    Class* declaration = make<Class>(expect(Tok::Class).line, ClassForm::Class, attributes, modifiers);
    const Arguments arguments = at(Tok::LeftParen) ? parse_arguments() : Arguments{};
    finish_class(*declaration);
    return make<New>(declaration->line, nullptr, declaration, arguments);
}

// Reads everything after the name.
void Parser::finish_class(Class& declaration) {
    const ClassForm form = declaration.form;
    if (form == ClassForm::Class && accept(Tok::Extends)) declaration.parent = parse_class_name();
    if (form == ClassForm::Enum && accept(Tok::Colon)) declaration.backing_type = parse_type(true);
    if (form != ClassForm::Trait && accept(form == ClassForm::Interface ? Tok::Extends : Tok::Implements)) {
        declaration.interfaces = parse_class_names();
    }

    declaration.doc_comment = tokens_.take_doc_comment();
    expect(Tok::LeftBrace);
    ArenaList<const Stmt*> members(arena_);
    while (!at(Tok::RightBrace)) {
        members.push_back(parse_class_member());
    }
    declaration.members = members.view();
    declaration.end_line = take().line;
}

const Stmt* Parser::parse_class_member() {
    if (at(Tok::Use)) return parse_trait_use();
    const Attributes attributes = parse_attributes();
    if (at(Tok::Case)) return parse_enum_case(attributes);
    if (accept(Tok::Var)) return parse_properties(attributes, kPublic);

    const List<Tok> written = take_modifiers();
    if (at(Tok::Function)) {
        Function* method = start_function(FunctionForm::Method, attributes,
                                          check_modifiers(written, kMethodModifiers, "a method"));
        method->name = parse_identifier();
        finish_function(*method);
        return method;
    }
    if (at(Tok::Const))
        return parse_class_constants(attributes,
                                     check_modifiers(written, kVisibility | kFinal, "a class constant"));
    if (written.empty()) fail_unexpected({Tok::Function});
    return parse_properties(attributes, check_modifiers(written, kPropertyModifiers, "a property"));
}

const Stmt* Parser::parse_class_constants(Attributes attributes, Modifiers modifiers) {
    tokens_.advance();
    const bool is_typed = (starts_type(kind()) || at(Tok::Static)) && tokens_.peek().kind != Tok::Assign;
    const Type* type = is_typed ? parse_type(true) : nullptr;
    const List<Definition> constants =
        parse_separated(Tok::Comma, [this] { return parse_constant_definition(parse_identifier()); });
    expect_list_end(Tok::Semicolon);
    return make<ClassConstants>(constants.front().line, attributes, modifiers, type, constants);
}

const Stmt* Parser::parse_enum_case(Attributes attributes) {
    tokens_.advance();
    EnumCase* enum_case = make<EnumCase>(line(), attributes);
    enum_case->doc_comment = tokens_.take_doc_comment();
    enum_case->name = parse_identifier();
    if (accept(Tok::Assign)) enum_case->value = parse_expression();
    expect(Tok::Semicolon);
    return enum_case;
}

const Stmt* Parser::parse_trait_use() {
    tokens_.advance();
    const NameList traits = parse_class_names();
    ArenaList<TraitRule> rules(arena_);
    if (accept(Tok::LeftBrace)) {
        while (!accept(Tok::RightBrace)) {
            rules.push_back(parse_trait_rule());
            expect(Tok::Semicolon);
        }
    } else if (!accept(Tok::Semicolon)) {
        fail_unexpected({Tok::Comma, Tok::Semicolon, Tok::LeftBrace});
    }
    return make<TraitUse>(traits.front()->line, traits, rules.view());
}

TraitRule Parser::parse_trait_rule() {
    TraitRule rule{};
    if ((is_name(kind()) || at(Tok::Static)) && tokens_.peek().kind != Tok::As) {
        rule.trait = parse_name();
        expect(Tok::DoubleColon);
    }
    rule.method = parse_identifier();
    if (rule.trait && accept(Tok::Insteadof)) {
        rule.excluded = parse_class_names();
        return rule;
    }
    expect(Tok::As);
    if (modifier_of(kind()) != 0) {
        const Tok modifier = take().kind;
        rule.modifiers = check_modifiers({&modifier, 1}, kMethodModifiers, "a method");
    }
    if (rule.modifiers == 0 || is_identifier(kind())) rule.alias = parse_identifier();
    return rule;
}

} // namespace calf::ast

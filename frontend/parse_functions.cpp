// Functions and closures, with their attributes, parameters and types.

#include "frontend/parser.h"

namespace calf::ast {

Attributes Parser::parse_attributes() {
    ArenaList<Attribute> attributes(arena_);
    while (accept(Tok::Attribute)) {
        // A closure among the arguments must not take it.
        const std::string_view doc_comment = tokens_.take_doc_comment();
        bool opens_group = true;
        do {
            const Name* name = parse_class_name();
            const Arguments arguments = at(Tok::LeftParen) ? parse_arguments() : Arguments{};
            attributes.push_back({name, arguments, std::exchange(opens_group, false)});
        } while (accept(Tok::Comma) && (is_name(kind()) || at(Tok::Static)));
        tokens_.restore_doc_comment(doc_comment);
        expect(Tok::RightBracket);
    }
    return attributes.view();
}

bool Parser::at_function_declaration() {
    if (!at(Tok::Function)) return false;
    const Tok next = tokens_.peek(1).kind;
    const Tok name = next == Tok::Ampersand ? tokens_.peek(2).kind : next;
    return name == Tok::Identifier || name == Tok::Readonly;
}

const Stmt* Parser::parse_function_declaration(Attributes attributes) {
    Function* function = start_function(FunctionForm::Function, attributes, 0);
    function->name = parse_identifier();
    finish_function(*function);
    return function;
}

Expr* Parser::parse_closure(Attributes attributes) {
    const Modifiers modifiers = accept(Tok::Static) ? kStatic : 0;
    if (!at(Tok::Function) && !at(Tok::Fn)) {
        if (modifiers != 0) fail_unexpected({Tok::Function, Tok::Fn});
        fail_unexpected({Tok::Function, Tok::Fn, Tok::Static, Tok::Attribute});
    }
    const FunctionForm form = at(Tok::Fn) ? FunctionForm::Arrow : FunctionForm::Closure;
    Function* function = start_function(form, attributes, modifiers);
    finish_function(*function);
    for (const Capture& capture : function->captures) {
        mention_variable({capture.name, false, capture.line});
    }
    return make<Closure>(function->line, function);
}

// Reads the keyword and any "&".
Function* Parser::start_function(FunctionForm form, Attributes attributes, Modifiers modifiers) {
    Function* function = make<Function>(take().line, form, attributes, modifiers);
    function->returns_reference = accept_ampersand();
    return function;
}

// Reads everything from the parameters on.
void Parser::finish_function(Function& function) {
    const bool is_arrow = function.form == FunctionForm::Arrow;
    const FunctionScope outer =
        std::exchange(function_, {.mentioned = ArenaList<Capture>(arena_), .is_arrow = is_arrow});

    function.doc_comment = tokens_.take_doc_comment();
    function.parameters = parse_parameters();
    if (function.form == FunctionForm::Closure && accept(Tok::Use)) {
        const auto starts_capture = [](Tok token) {
            return token == Tok::Variable || token == Tok::AmpersandBeforeVariable || token == Tok::Ampersand;
        };
        expect(Tok::LeftParen);
        if (!starts_capture(kind())) fail_expecting(R"(variable or "&" or token "&")");
        function.captures = parse_until(Tok::RightParen, starts_capture, [this] { return parse_capture(); });
    }
    if (accept(Tok::Colon)) function.return_type = parse_type(true);
    function.body = parse_function_body(function.form);
    function.end_line = is_arrow ? line() : tokens_.previous_line();

    function.is_generator = function_.yields;
    if (is_arrow) function.captures = function_.mentioned.view();
    function_ = outer;
}

const Stmt* Parser::parse_function_body(FunctionForm form) {
    if (form == FunctionForm::Arrow) {
        expect(Tok::DoubleArrow);
        const Expr* result = parse_expression();
        return make<Return>(result->line, result);
    }
    if (form == FunctionForm::Method) {
        if (accept(Tok::Semicolon)) return nullptr;
        if (!at(Tok::LeftBrace)) fail_unexpected({Tok::Semicolon, Tok::LeftBrace});
    }
    return parse_block();
}

List<Parameter> Parser::parse_parameters() {
    expect(Tok::LeftParen);
    if (accept(Tok::RightParen)) return {};
    const auto starts_parameter = [](Tok token) { return token != Tok::RightParen; };
    return parse_until(Tok::RightParen, starts_parameter, [this] { return parse_parameter(); });
}

Parameter Parser::parse_parameter() {
    Parameter parameter{.attributes = parse_attributes()};
    parameter.modifiers =
        check_modifiers(take_modifiers(), kVisibility | kSetVisibility | kReadonly | kFinal, "a parameter");
    if (starts_type(kind())) parameter.type = parse_type(false);
    parameter.by_reference = accept(Tok::AmpersandBeforeVariable);
    parameter.is_variadic = accept(Tok::Ellipsis);
    const Definition definition = parse_variable_definition();
    parameter.name = definition.name;
    parameter.default_value = definition.value;
    parameter.line = definition.line;
    parameter.doc_comment = definition.doc_comment;
    parameter.hooks = parse_hooks(parameter.name);
    return parameter;
}

Capture Parser::parse_capture() {
    const bool by_reference = accept_ampersand();
    const uint32_t name_line = line();
    return {parse_variable_token(), by_reference, name_line};
}

void Parser::mention_variable(const Capture& variable) {
    if (function_.is_arrow) function_.mentioned.push_back(variable);
}

bool Parser::starts_type(Tok token) {
    return is_name(token) || token == Tok::Array || token == Tok::Callable || token == Tok::Question ||
           token == Tok::LeftParen;
}

const Type* Parser::parse_type(bool allows_static) {
    if (accept(Tok::Question)) return parse_named_type(Type::Form::Nullable, allows_static);

    const Type* first = parse_union_member(allows_static);
    if (first->form == Type::Form::Named) {
        if (at(Tok::Ampersand)) return parse_intersection(first, allows_static);
        if (!at(Tok::Pipe)) return first;
    }
    ArenaList<const Type*> members(arena_);
    members.push_back(first);
    expect(Tok::Pipe);
    do {
        members.push_back(parse_union_member(allows_static));
    } while (accept(Tok::Pipe));
    return arena_.add(Type{.form = Type::Form::Union, .members = members.view()});
}

const Type* Parser::parse_named_type(Type::Form form, bool allows_static) {
    const bool is_keyword_type = at(Tok::Array) || at(Tok::Callable) || (allows_static && at(Tok::Static));
    if (!is_name(kind()) && !is_keyword_type) fail_unexpected();
    return arena_.add(Type{.form = form, .name = parse_name()});
}

const Type* Parser::parse_intersection(const Type* first, bool allows_static) {
    if (!at(Tok::Ampersand)) fail_expecting(R"(token "&")");
    ArenaList<const Type*> members(arena_);
    members.push_back(first);
    while (accept(Tok::Ampersand)) {
        members.push_back(parse_named_type(Type::Form::Named, allows_static));
    }
    return arena_.add(Type{.form = Type::Form::Intersection, .members = members.view()});
}

// A name, or an intersection in parentheses.
const Type* Parser::parse_union_member(bool allows_static) {
    if (!accept(Tok::LeftParen)) return parse_named_type(Type::Form::Named, allows_static);
    const Type* intersection =
        parse_intersection(parse_named_type(Type::Form::Named, allows_static), allows_static);
    if (!accept(Tok::RightParen)) fail_expecting(R"-(token "&" or ")")-");
    return intersection;
}

} // namespace calf::ast

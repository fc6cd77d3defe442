// The statements that may stand only at the top of a file or namespace.

#include <fmt/format.h>

#include "frontend/parser.h"

namespace calf::ast {

// namespace, use or const
const Stmt* Parser::parse_top_statement() {
    if (at(Tok::Namespace)) return parse_namespace();
    return at(Tok::Use) ? parse_use() : parse_constants({});
}

const Stmt* Parser::parse_constants(Attributes attributes) {
    tokens_.advance();
    const List<Definition> constants = parse_constant_definitions();
    expect_list_end(Tok::Semicolon);
    return make<Constants>(constants.front().line, constants, attributes);
}

const Stmt* Parser::parse_namespace() {
    const NestingGuard guard(*this);
    tokens_.advance();
    Namespace* declaration = make<Namespace>(line());
    if (at(Tok::QualifiedName)) {
        declaration->name = take().text;
    } else if (is_identifier(kind())) {
        declaration->name = parse_identifier();
    }
    tokens_.take_doc_comment(); // A file's own is not that of its first declaration.
    if (declaration->name.empty() || !accept(Tok::Semicolon)) declaration->body = parse_block(Place::Top);
    return declaration;
}

const Stmt* Parser::parse_use() {
    tokens_.advance();
    const SymbolKind symbol_kind = parse_symbol_kind();
    if (symbol_kind == SymbolKind::Class && (!is_name(kind()) || at(Tok::RelativeName))) fail_unexpected();

    const uint32_t use_line = line();
    const std::string_view first = parse_import_name();
    if (accept(Tok::Backslash)) return make<Use>(use_line, parse_import_group(symbol_kind, first));

    ArenaList<Import> imports(arena_);
    imports.push_back({symbol_kind, first, parse_import_alias()});
    while (accept(Tok::Comma)) {
        imports.push_back({symbol_kind, parse_import_name(), parse_import_alias()});
    }
    expect_list_end(Tok::Semicolon);
    return make<Use>(use_line, imports.view());
}

SymbolKind Parser::parse_symbol_kind() {
    if (accept(Tok::Function)) return SymbolKind::Function;
    return accept(Tok::Const) ? SymbolKind::Constant : SymbolKind::Class;
}

// In a group that names no kind of symbol, each member may name its own.
List<Import> Parser::parse_import_group(SymbolKind group_kind, std::string_view prefix) {
    const bool is_mixed = group_kind == SymbolKind::Class;
    const auto is_member_name = [](Tok token) {
        return token == Tok::Identifier || token == Tok::QualifiedName;
    };
    const auto starts_member = [&](Tok token) {
        return is_member_name(token) || (is_mixed && (token == Tok::Function || token == Tok::Const));
    };

    expect(Tok::LeftBrace);
    if (is_mixed && !starts_member(kind())) {
        fail_unexpected({Tok::Identifier, Tok::QualifiedName, Tok::Function, Tok::Const});
    }
    const List<Import> imports = parse_until(Tok::RightBrace, starts_member, [&] {
        const SymbolKind member_kind = is_mixed ? parse_symbol_kind() : group_kind;
        if (!is_member_name(kind())) fail_unexpected({Tok::Identifier, Tok::QualifiedName});
        const std::string_view name = arena_.add_text(fmt::format("{}\\{}", prefix, take().text));
        return Import{member_kind, name, parse_import_alias()};
    });
    expect(Tok::Semicolon);
    return imports;
}

std::string_view Parser::parse_import_name() {
    if (!is_name(kind()) || at(Tok::RelativeName)) {
        fail_unexpected({Tok::Identifier, Tok::FullyQualifiedName, Tok::QualifiedName});
    }
    return parse_name()->text;
}

std::string_view Parser::parse_import_alias() {
    return accept(Tok::As) ? expect(Tok::Identifier).text : std::string_view();
}

const Stmt* Parser::parse_halt_compiler(Place place) {
    const uint32_t halt_line = take().line;
    expect(Tok::LeftParen);
    expect(Tok::RightParen);
    if (!at(Tok::Semicolon)) fail_unexpected({Tok::Semicolon});
    if (place != Place::Top) fail_compile("__HALT_COMPILER() can only be used from the outermost scope");
    return make<HaltCompiler>(halt_line, tokens_.halt());
}

} // namespace calf::ast

#include "repl/session/name_scope.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "compiler/name_resolver.h"
#include "repl/session/entry_syntax.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

std::string_view alias_of(const ast::Import& import) {
    return import.alias.empty() ? compiler::last_part(import.name) : import.alias;
}

bool is_called(const NameScope::Import& import, ast::SymbolKind kind, std::string_view alias) {
    if (import.kind != kind) return false;
    return kind == ast::SymbolKind::Constant ? import.alias == alias
                                             : equals_ignoring_case(import.alias, alias);
}

const ast::Expr* strict_types_in(const ast::Stmt& statement) {
    const auto* declare = statement.try_as<ast::Declare>();
    if (declare == nullptr) return nullptr;
    for (const ast::Definition& directive : declare->directives) {
        if (equals_ignoring_case(directive.name, "strict_types")) return directive.value;
    }
    return nullptr;
}

size_t end_of_first_statement(std::string_view code) {
    Lexer lexer(code, {.starts_in_code = true});
    Tok token = lexer.next().kind;
    while (token != Tok::Semicolon && token != Tok::End) {
        token = lexer.next().kind;
    }
    return lexer.offset();
}

} // namespace

std::string NameScope::enclose(std::string_view code) const {
    const ParsedScript script = parse_entry(code);
    NameScope kept = *this;
    for (const ast::Stmt* statement : script.statements) {
        if (const auto* use = statement->try_as<ast::Use>()) kept.forget_aliases_of(*use);
        if (statement->is<ast::Namespace>()) kept = {};
    }
    // strict_types must come first.
    if (!script.statements.empty() && strict_types_in(*script.statements.front()) != nullptr)
        return std::string(code).insert(end_of_first_statement(code), kept.declarations());
    return fmt::format("{}{}{}", has_strict_types_ ? "declare(strict_types=1); " : "", kept.declarations(),
                       code);
}

void NameScope::follow(std::string_view code) {
    const ParsedScript script = parse_entry(code);
    for (const ast::Stmt* statement : script.statements) {
        follow(*statement);
    }
}

void NameScope::follow_file(std::string_view source, uint32_t line) {
    const ParsedScript script = parse(source, {.skips_preamble = true});
    for (const ast::Stmt* statement : script.statements) {
        if (statement->line > line) break;
        follow(*statement);
        const auto* braced = statement->try_as<ast::Namespace>();
        if (braced == nullptr || braced->body == nullptr) continue;
        namespace_ = braced->name;
        for (const ast::Stmt* inner : braced->body->statements) {
            if (inner->line <= line) follow(*inner);
        }
    }
}

void NameScope::follow(const ast::Stmt& statement) {
    if (const auto* declared = statement.try_as<ast::Namespace>()) {
        namespace_ = declared->body == nullptr ? declared->name : "";
        imports_.clear();
    } else if (const auto* use = statement.try_as<ast::Use>()) {
        forget_aliases_of(*use);
        for (const ast::Import& import : use->imports) {
            imports_.push_back({import.kind, std::string(import.name), std::string(alias_of(import))});
        }
    } else if (const ast::Expr* value = strict_types_in(statement)) {
        has_strict_types_ = value->is<ast::IntLiteral>() && value->as<ast::IntLiteral>().value == 1;
    }
}

std::string NameScope::resolve(ast::SymbolKind kind, std::string_view name) const {
    if (name.starts_with('\\')) return std::string(name.substr(1));
    const std::string_view first = name.substr(0, name.find('\\'));
    const ast::SymbolKind kind_of_first = first == name ? kind : ast::SymbolKind::Class;
    for (const Import& import : imports_) {
        if (is_called(import, kind_of_first, first))
            return import.name + std::string(name.substr(first.size()));
    }
    return namespace_.empty() ? std::string(name) : fmt::format("{}\\{}", namespace_, name);
}

// Importing under an alias again replaces the earlier import.
void NameScope::forget_aliases_of(const ast::Use& statement) {
    for (const ast::Import& import : statement.imports) {
        std::erase_if(imports_,
                      [&](const Import& old) { return is_called(old, import.kind, alias_of(import)); });
    }
}

std::string NameScope::declarations() const {
    constexpr std::array<std::string_view, 3> kKeywords = {"", "function ", "const "};
    std::string text = namespace_.empty() ? "" : fmt::format("namespace {}; ", namespace_);
    for (const Import& import : imports_) {
        text += fmt::format("use {}{} as {}; ", kKeywords[static_cast<size_t>(import.kind)], import.name,
                            import.alias);
    }
    return text;
}

} // namespace calf

#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "frontend/ast.h"
#include "runtime/bytecode/bytecode.h"

namespace calf::compiler {

struct FileContext;

// Self, Parent or Static, if `name` spells one of them.
std::optional<OperandKind> class_keyword(std::string_view name);
std::optional<OperandKind> class_keyword(const ast::Name& name);
std::string_view spelling_of(OperandKind keyword);

std::string_view last_part(std::string_view qualified_name);
// Whether the last part of the name is a built-in type or a class keyword.
bool is_reserved_class_name(std::string_view name);
bool is_superglobal(std::string_view variable);

// An unqualified function or constant name in a namespace falls back on the global one.
struct ResolvedName {
    std::string name;
    std::string_view fallback; // Empty if there is none.
};

// The current namespace and its imports.
class NameResolver {
public:
    explicit NameResolver(const FileContext& file) : file_(file) {}

    // Forgets the imports.
    void enter_namespace(std::string_view name);
    std::string_view current_namespace() const { return namespace_; }

    void add_import(const ast::Import& import);
    bool is_imported(ast::SymbolKind kind, std::string_view alias) const;
    // The full name of a symbol that is declared here. It must not clash with an import.
    std::string declare(ast::SymbolKind kind, std::string_view name);

    std::string qualify(std::string_view name) const;
    // Leaves self, parent and static as they are.
    std::string resolve_class(const ast::Name& name) const;
    // For a name that must be a real class's. `role` is what the error calls it.
    std::string resolve_declared_class(const ast::Name& name, std::string_view role) const;
    ResolvedName resolve(ast::SymbolKind kind, const ast::Name& name) const;

private:
    // Both are keyed as their kind of symbol is compared: see key_of().
    struct Symbols {
        std::unordered_map<std::string, std::string_view> imports;
        std::unordered_set<std::string> declared;
    };

    Symbols& symbols(ast::SymbolKind kind) { return symbols_[static_cast<size_t>(kind)]; }
    std::optional<std::string_view> find_import(ast::SymbolKind kind, std::string_view alias) const;
    std::string resolve_qualified(const ast::Name& name) const;

    const FileContext& file_;
    std::string_view namespace_;
    std::array<Symbols, 3> symbols_;
};

} // namespace calf::compiler

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "frontend/ast.h"

namespace calf {

// The namespace, imports and strict_types that one entry leaves to the next.
class NameScope {
public:
    struct Import {
        ast::SymbolKind kind;
        std::string name;
        std::string alias;
    };

    // The code behind the declarations that recreate this scope. Its lines keep their numbers.
    std::string enclose(std::string_view code) const;
    // Takes on what the code declares.
    void follow(std::string_view code);
    // The same for what a script declares as far as that line.
    void follow_file(std::string_view source, uint32_t line);

    // The full name, without a leading backslash.
    std::string resolve(ast::SymbolKind kind, std::string_view name) const;

    const std::string& current_namespace() const { return namespace_; }
    const std::vector<Import>& imports() const { return imports_; }

private:
    void follow(const ast::Stmt& statement);
    void forget_aliases_of(const ast::Use& statement);
    std::string declarations() const;

    std::string namespace_;
    std::vector<Import> imports_;
    bool has_strict_types_ = false;
};

} // namespace calf

#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>
#include <string_view>

#include "compiler/name_resolver.h"
#include "frontend/ast.h"
#include "runtime/bytecode/declarations.h"
#include "runtime/errors/errors.h"
#include "runtime/model/runtime.h"
#include "runtime/values/name_map.h"

// What the parts of the compiler know about where they are.
namespace calf::compiler {

const String& intern(std::string_view text);

// The file being compiled.
struct FileContext {
    enum class Namespaces : uint8_t { None, Unbracketed, Bracketed };

    FileContext(Unit& target, ast::StmtList file_statements) : unit(target), statements(file_statements) {}

    std::unique_ptr<FunctionDeclaration> make_function(FunctionDeclaration::Kind kind) const;
    FunctionDeclaration& add_function(FunctionDeclaration::Kind kind);
    void add_top_level_function(const FunctionDeclaration& function);
    // A built-in, or a function that was declared before this point.
    const FunctionDeclaration* find_function(std::string_view name) const;
    // What __DIR__ means here: the working directory, for code that has no file.
    std::string directory() const;
    // What __COMPILER_HALT_OFFSET__ means here, if anything.
    std::optional<size_t> halt_offset() const;

    template <typename... Args>
    [[noreturn]] void fail(fmt::format_string<Args...> text, Args&&... args) const {
        fail_with(fmt::vformat(text, fmt::make_format_args(args...)));
    }
    template <typename... Args>
    void warn(Severity severity, fmt::format_string<Args...> text, Args&&... args) const {
        report_at(severity, fmt::vformat(text, fmt::make_format_args(args...)), {*unit.file, line});
    }
    [[noreturn]] void fail_with(std::string_view message) const;
    // For the recursion over the AST. The parser bounds nesting, but not the length of a chain like a->b->c.
    void check_depth() const {
        if (static_cast<const char*>(__builtin_frame_address(0)) < runtime().native_stack_limit)
            [[unlikely]] {
            fail_with("Expression is too long or nested too deeply to compile");
        }
    }

    Unit& unit;
    ast::StmtList statements;
    NameResolver names{*this};
    uint32_t line = 1; // Of the node visited last. Ops and messages take it, which gives PHP's line numbers.
    bool strict_types = false;
    Namespaces namespaces = Namespaces::None;
    bool in_namespace_braces = false;
    NameMap<const FunctionDeclaration*> top_level_functions; // By their names in lowercase.
};

// The class being compiled.
struct ClassContext {
    ClassDeclaration& declaration;
    NameMap<size_t> constants; // Both to indexes into the declaration's lists.
    NameMap<size_t> properties;
    StringRef property; // The one being declared, if any.

    // As messages show it: an anonymous class's name stops at its NUL.
    std::string_view name() const { return declaration.name->c_str(); }
};

// The class and function around some code.
struct Scope {
    FileContext& file;
    ClassContext* cls = nullptr;
    const FunctionDeclaration* function = nullptr;

    bool in_closure() const { return function && function->kind == FunctionDeclaration::Kind::Closure; }
    // Whether `self` is settled now. A closure can be rebound, a trait is used, and a file may be included
    // from a method.
    bool knows_class() const;
    // Refuses self, parent or static where it can mean nothing.
    void check_class_keyword(OperandKind keyword) const;
};

} // namespace calf::compiler

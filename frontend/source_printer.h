#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "frontend/ast.h"
#include "frontend/printer.h"

namespace calf::ast {

// Turns a tree back into text. Only the frontend uses this; others call print().
class SourcePrinter {
public:
    explicit SourcePrinter(NameSpeller spell = {}) : spell_(std::move(spell)) {}

    void argument(const Argument& item);
    std::string take() { return std::move(out_); }

private:
    // An operator, how tightly it binds, and how tightly each operand must bind to need no parentheses.
    struct Operator {
        std::string_view text;
        int priority;
        int left;
        int right;
    };

    static Operator binary_operator(BinaryOp op);

    template <typename... Texts>
    void put(const Texts&... texts) {
        ((out_ += texts), ...);
    }

    template <typename Items, typename PrintItem>
    void join(const Items& items, std::string_view separator, PrintItem print_item) {
        for (const auto& item : items) {
            if (&item != items.data()) out_ += separator;
            print_item(item);
        }
    }

    // print_expressions.cpp
    void expression(const Expr* expr, int context = 0);
    void expressions(ExprList list);
    void operand(const Expr& expr);
    void access(const Expr& expr);
    void operation(const Expr& expr, int context);
    void operator_between(const Expr* left, const Operator& op, const Expr* right, int context);
    void binary(const Binary& last, int context);
    void unary(const Unary& expr, int context);
    void ternary(const Ternary& expr, int context);
    void yield(const Yield& expr, int context);
    void call_like(std::string_view keyword, const Expr* argument);
    void name(const Name& written, SymbolKind kind = SymbolKind::Class);
    void names(NameList list, std::string_view separator);
    void member_name(const Expr& written);
    void arguments(const Arguments& list);
    void array(const ArrayLiteral& literal);
    void single_quoted(std::string_view text);
    void interpolated(ExprList parts, char quote);
    void escaped(std::string_view text, char quote);
    void instantiation(const New& expr);
    void match(const Match& expr);

    // print_statements.cpp
    void indent();
    void statements(StmtList list);
    void statement(const Stmt& stmt);
    void simple_statement(const Stmt& stmt);
    void data_member(const Stmt& member);
    void compound_statement(const Stmt& stmt);
    void block(const Stmt& body);
    void block(StmtList body, const Expr* result = nullptr);
    void each_on_a_line(ExprList items, std::string_view before, std::string_view after);
    void if_statement(const If& stmt);
    void for_statement(const For& stmt);
    void foreach_statement(const Foreach& stmt);
    void switch_statement(const Switch& stmt);
    void try_statement(const Try& stmt);
    void definitions(List<Definition> list, std::string_view sigil);
    void attributes(Attributes list, bool on_own_lines);
    void modifiers(Modifiers written);
    void type(const Type& written, std::string_view after = {});
    void function(const Function& source);
    void parameter(const Parameter& source);
    void hooks(const Hooks& source);
    void class_declaration(const Class& source);
    void class_body(const Class& source);
    void trait_use(const TraitUse& use);

    NameSpeller spell_;
    std::string out_;
    size_t indentation_ = 0;
    uint32_t depth_ = 0;
};

} // namespace calf::ast

#pragma once

#include <optional>
#include <string_view>

#include "compiler/context.h"
#include "runtime/support/small_vector.h"

namespace calf::compiler {

// The operators of a chain that leans left, such as a . b . c, in the order in which they apply.
struct OperatorChain {
    explicit OperatorChain(const ast::Binary& last);

    const ast::Expr& first_operand() const { return *links.front()->left; }

    SmallVector<const ast::Binary*, 8> links;
};

// Evaluates expressions whose value is settled at compile time, and whose evaluation cannot warn or throw.
class ConstantFolder {
public:
    // PHP leaves the named constants in a parameter's default alone.
    enum class Names : uint8_t { Substitute, Keep };

    explicit ConstantFolder(const Scope& scope, Names names = Names::Substitute)
        : scope_(scope), names_(names) {}

    std::optional<Value> fold(const ast::Expr& expr) const;
    // The same, but not for NAN, whose conversions warn.
    std::optional<Value> fold_operand(const ast::Expr& expr) const;
    std::optional<Value> fold_constant(const ast::Name& name) const;
    // Applies one operator to `left` in place. False, and no change, if the result is not constant.
    bool apply(Value& left, const ast::Binary& link) const;

private:
    std::optional<Value> fold_binary(const ast::Binary& binary) const;
    std::optional<Value> fold_unary(const ast::Unary& unary) const;
    std::optional<Value> fold_ternary(const ast::Ternary& ternary) const;
    std::optional<Value> fold_index(const ast::Index& index) const;
    std::optional<Value> fold_array(const ast::ArrayLiteral& literal) const;
    bool add_item(Array& array, const ast::ArrayItem& item, const ast::ArrayLiteral& whole) const;
    bool refuse(const ast::ArrayLiteral& whole, const ast::ArrayItem& bad, std::string_view message) const;
    std::optional<Value> fold_magic(const ast::MagicConstant& magic) const;
    std::optional<Value> fold_class_constant(const ast::ClassConstant& constant) const;
    std::optional<Value> fold_class_name(const ast::Expr& class_ref) const;

    const Scope& scope_;
    Names names_;
};

} // namespace calf::compiler

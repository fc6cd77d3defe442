#pragma once

#include <string_view>

#include "frontend/ast.h"
#include "runtime/bytecode/bytecode.h"
#include "runtime/support/small_vector.h"

namespace calf::compiler {

// Why a variable is fetched.
enum class Fetch : uint8_t {
    Read,
    Quiet,
    Write,
    ReadWrite,
    Unset,
    Argument, // Read or Write, as the callee turns out to want.
};

constexpr bool is_read(Fetch mode) {
    return mode == Fetch::Read || mode == Fetch::Quiet;
}

// One fetch on the way to a place.
struct Step {
    enum class Kind : uint8_t { Named, Element, Property, StaticProperty };

    Kind kind;
    Operand key; // None for $a[] and for Named, whose name is the base.
    uint32_t line;
    uint8_t flags = 0;
};

// A variable, element or property whose operands are evaluated, but that is not fetched yet. In
// $a[f()][g()] = h(), all three calls come first; the fetches then follow each other with no code in between,
// so no pointer into an array can go stale.
struct Place {
    Operand base;
    SmallVector<Step, 3> steps;
    bool base_may_be_reference = false; // It is a call's result.

    bool ends_in(Step::Kind kind) const { return !steps.empty() && steps.back().kind == kind; }
};

// The name in a plain $name; empty for any other expression.
std::string_view variable_name(const ast::Expr& expr);
// Whether a ?-> can cut the expression short.
bool has_nullsafe(const ast::Expr& expr);
// Whether there is a [] on the way to the place.
bool has_append(const ast::Expr& expr);
// What the elements and properties on the way to the place hang on: $a in $a[1]->b.
const ast::Expr& base_of(const ast::Expr& expr);
// Whether the expression is a variable or call, or an element or property of one, with no ?->.
bool is_writable(const ast::Expr& expr);
// Whether a destructuring pattern takes a reference at any depth.
bool takes_references(const ast::Expr& pattern);

} // namespace calf::compiler

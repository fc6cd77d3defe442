// Inferred types, of small functions f().
#include <string>
#include <string_view>

#include "optimizer/summaries.h"
#include "runtime/binding/function_table.h"
#include "runtime/classes/class_table.h"
#include "tests/support/harness.h"

namespace calf {
namespace {

constexpr std::string_view kClasses = R"(
    interface Shape { function copy(): static; }
    abstract class Base implements Shape { public ?Base $next = null; function copy(): static { return $this; } }
    class Circle extends Base {}
    final class Square extends Base { public int $side = 0; }
    function helper() { return new Circle(); }
)";

std::string result_of(std::string_view source) {
    Engine engine;
    engine.run_code(std::string(kClasses) + std::string(source));
    return inferred_result_of(*engine.runtime().functions->find("f")).to_string();
}

TEST(InferredTypes, Scalars) {
    EXPECT_EQ(result_of("function f(int $a) { return $a + 1; }"), "int|float");
    EXPECT_EQ(result_of("function f(float $a, int|string $b) { return $a * $b; }"), "float");
    EXPECT_EQ(result_of("function f(float $a, $b) { return $a * $b; }"), "float|object"); // A BcMath\Number.
    EXPECT_EQ(result_of("function f($a) { if ($a) $b = 'text'; return $b; }"), "null|string");
    EXPECT_EQ(result_of("function f($a) { return is_int($a) ? $a : strrev($a); }"), "int|string");
}

TEST(InferredTypes, Elements) {
    EXPECT_EQ(result_of("function f(int $a) { $b = [$a]; $b[] = 'text'; return $b; }"), "array<int|string>");
    EXPECT_EQ(result_of("function f() { foreach ([1, 2.5] as $a) return $a; return 0; }"), "int|float");
    EXPECT_EQ(result_of("function f() { $a = [1]; $b = &$a[0]; $b = 'text'; return $a[0]; }"), "mixed");
}

TEST(InferredTypes, Classes) {
    EXPECT_EQ(result_of("function f() { return helper(); }"), "Circle");
    EXPECT_EQ(result_of("function f() { return helper()->copy(); }"), "Circle+");
    EXPECT_EQ(result_of("function f($a) { return $a ? new Circle() : new Square(); }"), "Base+");
    EXPECT_EQ(result_of("function f($a) { return $a instanceof Shape ? $a->copy() : null; }"), "null|Shape+");
    EXPECT_EQ(result_of("function f(Square $a) { return $a->next; }"), "null|Base+");
    EXPECT_EQ(result_of("function f(NotLoaded $a) { return $a; }"), "object");
}

TEST(InferredTypes, OnlyAKnownCalleeLeavesItsArgumentAlone) {
    EXPECT_EQ(result_of("function f(Square $a) { $b = 1; $a->copy($b); return $b; }"), "int");
    EXPECT_EQ(result_of("function f(Shape $a) { $b = 1; $a->copy($b); return $b; }"), "mixed");
}

using TypeChecks = RuntimeTest;

TEST_F(TypeChecks, RefuseWhatWasNotInferred) {
    run(kClasses);
    const Value circle = Object::make(*find_class("Circle"));
    EXPECT_TRUE(instance_of(find_class("Shape")).admits(circle));
    EXPECT_FALSE(instance_of(find_class("Base"), true).admits(circle));
    EXPECT_FALSE(type_of(may_be::kInt).admits(1.5));

    const Value list = Array::list_of({1, "text"});
    EXPECT_TRUE(type_of(may_be::kArray).admits(list));
    EXPECT_FALSE((ValueType{may_be::kArray | may_be::kUnshared, may_be::kInt}).admits(list));
    EXPECT_FALSE((ValueType{may_be::kArray, may_be::kAny}).admits(list)) << "it is unshared";
}

} // namespace
} // namespace calf

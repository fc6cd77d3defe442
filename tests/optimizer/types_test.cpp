// Inferred types and effect summaries, of small functions f().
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

// Returns what `question` says of f().
template <typename Question>
auto ask(std::string_view source, Question question) {
    Engine engine;
    engine.run_code(std::string(kClasses) + std::string(source));
    return question(*engine.runtime().functions->find("f"));
}

std::string result_of(std::string_view source) {
    return ask(source, [](const Function& function) { return inferred_result_of(function).to_string(); });
}

Effects effects_in(std::string_view source) {
    return ask(source, [](const Function& function) { return effects_of(function); });
}

TEST(InferredTypes, Scalars) {
    EXPECT_EQ(result_of("function f(int $a) { return $a + 1; }"), "int|float");
    EXPECT_EQ(result_of("function f(float $a, $b) { return $a * $b; }"), "float");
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

TEST(EffectSummaries, NameWhatAFunctionMayDo) {
    EXPECT_EQ(effects_in("function f() { $a = 1; return $a + 1; }"), 0);
    EXPECT_EQ(effects_in("function f(int $a): int { return $a > 0 ? f(abs($a) - 1) : 0; }"),
              may::kThrow | may::kWarn);
    EXPECT_EQ(effects_in("function f() { echo 1; }"), may::kPrint | may::kWarn);

    constexpr Effects kReach =
        may::kCallUnknownCode | may::kLoadCode | may::kTouchGlobals | may::kWriteProperties;
    EXPECT_EQ(effects_in("function f(array $a) { $a[] = 1; return $a; }") & kReach, 0);
    EXPECT_EQ(effects_in("function f(Square $a) { $a->side = 1; }") & kReach, may::kWriteProperties);
    EXPECT_EQ(effects_in("function g() { global $a; } function f() { g(); }") & kReach, may::kTouchGlobals);
    EXPECT_EQ(effects_in("function f() { return Later::SIZE; }") & kReach, may::kLoadCode);
}

TEST(EffectSummaries, AllowAnythingWhereUnknownCodeMayRun) {
    for (const char* source : {
             "function f($a) { $a(); }",
             "function f(Shape $a) { $a->copy(); }",
             "function f($a) { return \"$a\"; }",
             "function f(Circle $a) { return $a->next; }",
             "function g(string $a) {} function f($a) { g($a); }",
             "function f(array $a) { usort($a, 'strcmp'); }",
             "function f() { include 'file.php'; }",
         }) {
        EXPECT_EQ(effects_in(source), may::kDoAnything) << source;
    }
}

} // namespace
} // namespace calf

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <string>

#include "tests/support/harness.h"
#include "vm/dispatch/dispatch.h"

namespace calf {
namespace {

struct Copies {
    uint64_t arrays;
    uint64_t strings;
};

Copies count_copies(const std::string& code, EngineOptions options = {}) {
    Engine engine(options);
    std::string output;
    engine.set_output([&output](std::string_view text) { output += text; });
    engine.run_code(code);
    engine.shut_down();
    EXPECT_EQ(output, "100");
    return {engine.runtime().array_copies, engine.runtime().string_copies};
}

std::string array_loop(std::string_view declarations, std::string_view step) {
    return fmt::format(
        "{} function run() {{ $a = range(1, 1); for ($i = 1; $i < 100; $i++) {{ {} }} return $a; }}"
        "echo count(run());",
        declarations, step);
}

TEST(MovedArguments, AUserFunctionChangesItsArrayInPlace) {
    const std::string code =
        array_loop("function push($a, $v) { $a[] = $v; return $a; }", "$a = push($a, $i);");
    EXPECT_EQ(count_copies(code).arrays, 0U);
    EXPECT_EQ(count_copies(code, {.moves = false}).arrays, 99U);
    EXPECT_EQ(count_copies(code, {.optimize = false}).arrays, 99U);
}

TEST(MovedArguments, ACalleeThatIsUnknownUntilItRunsGetsOneToo) {
    const std::string declarations =
        "class P { function push($a) { $a[] = 0; return $a; } } function p() { return new P; }";
    EXPECT_EQ(count_copies(array_loop(declarations, "$a = p()->push($a);")).arrays, 0U);
}

TEST(MovedArguments, ANestedWriteOfPlainDataKeepsAnArrayMovable) {
    const std::string declarations = "function add($a, $i) { $a[$i]['seen'][] = $i; return $a; }";
    EXPECT_EQ(count_copies(array_loop(declarations, "$a = add($a, $i);")).arrays, 0U);
}

TEST(MovedArguments, ATryWhoseCatchDoesNotReadTheVariableIsNoObstacle) {
    const std::string step = "try { $a = push($a); } catch (Exception) { return []; }";
    EXPECT_EQ(count_copies(array_loop("function push($a) { $a[] = 0; return $a; }", step)).arrays, 0U);
}

TEST(MovedArguments, AStringGrowsInPlace) {
    const std::string code = R"(
        function extend($s) { $s .= 'x'; return $s; }
        function run() { $s = str_repeat('x', 2); for ($i = 2; $i < 100; $i++) $s = extend($s); return $s; }
        echo strlen(run());)";
    EXPECT_EQ(count_copies(code).strings, 0U);
    EXPECT_EQ(count_copies(code, {.moves = false}).strings, 98U);
}

TEST(Variants, EachIsListedOnceUnderItsOpcode) {
    for (size_t index = 0; index < kOpcodeInfo.size(); ++index) {
        const auto opcode = static_cast<Opcode>(index);
        const std::span<const Variant> variants = variants_of(opcode).variants;
        for (const Variant& variant : variants) {
            const auto is_same = [&](const Variant& other) {
                return std::equal(other.forms, std::end(other.forms), variant.forms);
            };
            EXPECT_EQ(variant.forms[0].opcode, opcode);
            EXPECT_EQ(std::count_if(variants.begin(), variants.end(), is_same), 1) << info(opcode).name;
        }
    }
}

// The compiler folds the constant form with the runtime's general operators. The other forms take the fast
// handlers, for each shape of operand and each fusion.
TEST(FastHandlers, AgreeWithTheGeneralOperators) {
    constexpr const char* kOperands[] = {"0",           "1",   "-1",   "7",   "64",  "PHP_INT_MAX",
                                         "PHP_INT_MIN", "4.0", "-0.0", "NAN", "INF", "'7'",
                                         "'7.0'",       "'a'", "null", "true"};
    constexpr const char* kOperators[] = {"+", "-", "*", "/",  "%",  "<<", ">>",  "|",   "&",
                                          "^", ".", "<", "<=", "==", "!=", "===", "!==", "<=>"};
    std::mt19937 random(7);
    // As in PHP, a message names the operands of a commutative operator in an order that depends on their
    // kinds.
    std::string code = "error_reporting(0); function show($f) { try { return serialize($f()); } "
                       "catch (Error $e) { return count_chars($e->getMessage(), 3); } }";
    for (int round = 0; round < 400; ++round) {
        code += fmt::format(
            R"($a = {0}; $b = {2};
               $seen = [show(fn() => ({0}) {1} ({2})), show(fn() => $a {1} $b), show(fn() => $a {1} ({2})),
                        show(fn() => ({0}) {1} $b), show(function () use (&$a, &$b) {{ $r = $a {1} $b; return $r; }})];
               $jumps = [show(fn() => (bool) (({0}) {1} ({2}))), show(fn() => ($a {1} $b) ? true : false)];
               if (count(array_unique($seen)) + count(array_unique($jumps)) > 2) echo "{0} {1} {2}\n";)",
            kOperands[random() % std::size(kOperands)], kOperators[random() % std::size(kOperators)],
            kOperands[random() % std::size(kOperands)]);
    }
    EXPECT_EQ(run_php(code + "echo 'done';"), "done");
}

TEST(CallDepth, UsesNoNativeStack) {
    const char* code = R"(
        function down($n) { if ($n == 0) throw new Exception('bottom'); return down($n - 1); }
        function depth($n) { return $n == 0 ? 0 : depth($n - 1) + 1; }
        echo depth(100000);
        try { down(20000); } catch (Exception $e) { echo ' ', $e->getMessage(); })";
    EXPECT_EQ(run_php(code, {.native_stack_bytes = size_t{1} << 20}), "100000 bottom");
}

TEST(CallDepth, EndlessRecursionEndsAtTheMemoryLimit) {
    const std::string output =
        run_php("ini_set('memory_limit', '4M'); function f() { f(); } echo 'start'; f();");
    EXPECT_TRUE(output.starts_with("start\nFatal error: Allowed memory size of 4194304 bytes exhausted"))
        << output;
}

TEST(CallDepth, EndlessRecursionThroughABuiltinIsAnErrorAndNoCrash) {
    const std::string output =
        run_php("function f() { array_map('f', [1]); } f();", {.native_stack_bytes = size_t{1} << 20});
    EXPECT_TRUE(output.starts_with("\nFatal error: ")) << output;
}

} // namespace
} // namespace calf

#include "compiler/compiler.h"

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <utility>

#include "optimizer/dump.h"
#include "optimizer/optimizer.h"
#include "runtime/model/function.h"
#include "tests/support/harness.h"

namespace calf {
namespace {

// Snippets beside their exact opcodes, with the optimizer off.
class Compiled : public RuntimeTest {
protected:
    // Starts with a newline, so that the expected text can start on a line of its own.
    static std::string dump_of(std::string_view code) {
        const auto unit =
            compile(fmt::format("<?php {}", code), runtime().intern("test.php"), Loader::Start::InText);
        return "\n" + dump(optimize(Function(*unit->script, nullptr), {.optimize = false}));
    }
};

TEST_F(Compiled, CallsComeBeforeTheFetchesOfAWrite) {
    EXPECT_EQ(dump_of("$a[f()][g()] = h();"), R"-(
0000 F4 = INIT_FCALL_BY_NAME 0 string("f")
0001 T1 = DO_FCALL F4
0002 F4 = INIT_FCALL_BY_NAME 0 string("g")
0003 T2 = DO_FCALL F4
0004 F4 = INIT_FCALL_BY_NAME 0 string("h")
0005 T3 = DO_FCALL F4
0006 T1 = FETCH_DIM_W (element) CV0($a) T1 T3
0007 ASSIGN_DIM T1 T2 T3
0008 RETURN int(1)
LIVE RANGES:
  T1: 0002 - 0006 (tmp)
  T2: 0004 - 0007 (tmp)
  T3: 0006 - 0007 (tmp)
)-");
}

TEST_F(Compiled, AConditionMakesNoBool) {
    EXPECT_EQ(dump_of("if ($a && !$b) echo 1;"), R"-(
0000 JMPZ CV0($a) 0003
0001 JMPNZ CV1($b) 0003
0002 ECHO int(1)
0003 RETURN int(1)
)-");
}

TEST_F(Compiled, TheConstantStartOfAChainIsFolded) {
    EXPECT_EQ(dump_of(R"(echo 1 + 2 . "x" . $a;)"), R"-(
0000 T1 = CONCAT string("3x") CV0($a)
0001 ECHO T1
0002 RETURN int(1)
)-");
}

TEST_F(Compiled, CoalescingAssignmentEvaluatesItsKeyOnce) {
    EXPECT_EQ(dump_of(R"($a[f()] ??= 1;)"), R"-(
0000 F4 = INIT_FCALL_BY_NAME 0 string("f")
0001 T1 = DO_FCALL F4
0002 T2 = COPY_TMP T1
0003 T2 = FETCH_DIM_IS CV0($a) T2
0004 T2 = COALESCE T2 0008
0005 T3 = ASSIGN_DIM CV0($a) T1 int(1)
0006 T2 = QM_ASSIGN T3
0007 JMP 0009
0008 FREE T1
0009 FREE T2
0010 RETURN int(1)
LIVE RANGES:
  T1: 0002 - 0005 (tmp)
  T2: 0007 - 0009 (tmp)
)-");
}

TEST_F(Compiled, AnElementIsSentOnEitherOfTwoPaths) {
    EXPECT_EQ(dump_of("f($a[0]);"), R"-(
0000 F2 = INIT_FCALL_BY_NAME 1 string("f")
0001 CHECK_FUNC_ARG 0 F2 0005
0002 T1 = FETCH_DIM_W (ref) CV0($a) int(0)
0003 SEND_REF 0 T1 F2
0004 JMP 0007
0005 T1 = FETCH_DIM_R CV0($a) int(0)
0006 SEND_VAL_EX 0 T1 F2
0007 DO_FCALL F2
0008 RETURN int(1)
LIVE RANGES:
  F2: 0001 - 0004 (call, 0 sent)
  F2: 0004 - 0005 (call, 1 sent)
  F2: 0005 - 0007 (call, 0 sent)
)-");
}

TEST_F(Compiled, ASwapMakesNoArray) {
    EXPECT_EQ(dump_of("[$a, $b] = [$b, $a];"), R"-(
0000 T2 = QM_ASSIGN CV0($b)
0001 T3 = QM_ASSIGN CV1($a)
0002 ASSIGN CV1($a) T2
0003 ASSIGN CV0($b) T3
0004 RETURN int(1)
LIVE RANGES:
  T2: 0001 - 0002 (tmp)
  T3: 0002 - 0003 (tmp)
)-");
}

TEST_F(Compiled, ABreakOutOfAnExpressionDropsWhatIsWaiting) {
    EXPECT_EQ(dump_of("while ($a) f(1, @match (1) { default { break; } });"), R"-(
0000 JMP 0008
0001 F2 = INIT_FCALL_BY_NAME 2 string("f")
0002 SEND_VAL_EX 0 int(1) F2
0003 T1 = BEGIN_SILENCE
0004 JMP 0005
0005 END_SILENCE T1
0006 DISCARD_CALL 1 F2
0007 JMP 0009
0008 JMPNZ CV0($a) 0001
0009 RETURN int(1)
LIVE RANGES:
  F2: 0002 - 0003 (call, 0 sent)
  F2: 0003 - 0006 (call, 1 sent)
  T1: 0004 - 0005 (silence)
)-");
}

TEST_F(Compiled, AReturnCarriesItsValueThroughFinally) {
    EXPECT_EQ(dump_of("foreach ($a as $v) { try { return g(); } finally { echo 1; } }"), R"-(
0000 T2 = FE_RESET_R CV0($a) 0013
0001 T3 = FE_FETCH_R T2 0012
0002 ASSIGN CV1($v) T3
0003 TRY H0
0004 F5 = INIT_FCALL_BY_NAME 0 string("g") [H0]
0005 T3 = DO_FCALL F5 [H0]
0006 T3 = FAST_CALL 0 T3 0010
0007 T4 = FAST_RESUME T3
0008 FREE T2
0009 RETURN T4
0010 ECHO int(1)
0011 FAST_RET T3 {0007}
0012 FREE T2
0013 RETURN int(1)
HANDLERS:
  H0: finally 0010 T3, keeps T2
LIVE RANGES:
  T2: 0001 - 0008 (tmp)
  T4: 0008 - 0009 (tmp)
  T2: 0010 - 0012 (tmp)
  T3: 0010 - 0011 (finally)
)-");
}

TEST(CompileErrors, AreFatalAndReadAsInPhp) {
    constexpr std::pair<std::string_view, std::string_view> kCases[] = {
        {"class A { public int $a = \"a\"; }",
         "Cannot use string as default value for property A::$a of type int"},
        {"function f(int|INT $a) {}", "Duplicate type int is redundant"},
        {"function f(): void { return 1; }", "A void function must not return a value"},
        {"class A { static function __get($name) {} }", "Method A::__get() cannot be static"},
        {"use A\\B; class B {}", "Cannot redeclare class B (previously declared as local import)"},
        {"const A = f();", "Constant expression contains invalid operations"},
        {"while (1) { break 2; }", "Cannot 'break' 2 levels"},
        {"goto a; while (1) { a: }", "'goto' into loop or switch statement is disallowed"},
        {"while (1) { try {} finally { break; } }", "jump out of a finally block is disallowed"},
        {"$a?->b = 1;", "Can't use nullsafe operator in write context"},
        {"[$a, \"b\" => $c] = [];", "Cannot mix keyed and unkeyed array entries in assignments"},
        {"f(a: 1, 2);", "Cannot use positional argument after named argument"},
        {"#[Attribute] function f() {}",
         "Attribute \"Attribute\" cannot target function (allowed targets: class)"},
    };
    for (const auto& [code, message] : kCases) {
        EXPECT_EQ(run_php(code), fmt::format("\nFatal error: {} in test.php on line 1\n", message));
    }
}

TEST(CompileErrors, AGotoCannotEnterAMatchBlock) {
    EXPECT_EQ(run_php("goto a; match (1) { 1 { a: } };"),
              "\nFatal error: 'goto' into a match block is disallowed in test.php on line 1\n");
}

TEST(Compiler, LongChainsNeedNoRecursion) {
    std::string code = "$a = 'x'; echo strlen($a";
    for (int i = 0; i < 30000; ++i) {
        code += " . $a";
    }
    EXPECT_EQ(run_php(code + ");"), "30001");
}

} // namespace
} // namespace calf

// Snippets beside the exact dump of their function f(), or of their method C::f(), after the optimizer.
#include <string>
#include <string_view>

#include "optimizer/dump.h"
#include "optimizer/optimizer.h"
#include "runtime/binding/function_table.h"
#include "runtime/classes/class_table.h"
#include "tests/support/harness.h"

namespace calf {
namespace {

class Optimized : public RuntimeTest {
protected:
    // Starts with a newline, so that the expected text can start on a line of its own.
    std::string dump_of(std::string_view code, std::string_view name = "f", OptimizerOptions options = {}) {
        EXPECT_EQ(run(code), "");
        const Class* cls = find_class("C");
        const Function* function = cls ? cls->find_method(name) : runtime().functions->find(name);
        return function ? "\n" + dump(optimize(*function, options)) : "no such function";
    }
};

TEST_F(Optimized, AThrowDeletesTheConsumerButNotTheLiveRange) {
    EXPECT_EQ(dump_of("function f() { return foo() + throw new Exception(); }"), R"(
0000 F2 = INIT_FCALL_BY_NAME 0 string("foo")
0001 T0 = DO_FCALL F2
0002 T1, F2 = NEW 0 string("Exception")
0003 DO_FCALL F2
0004 THROW T1
LIVE RANGES:
  T0: 0002 - 0005 (tmp)
  T1: 0003 - 0004 (tmp)
)");
}

TEST_F(Optimized, SlotsAreReusedAroundValuesWithNoConsumer) {
    EXPECT_EQ(dump_of(R"(function f($a, $e) {
                             try { [$a] + throw $e; } catch (E) {}
                             return "<$a" . throw $e;
                         })"),
              R"(
0000 RECV CV0($a)
0001 RECV CV1($e)
0002 TRY H0
0003 T2 = INIT_ARRAY 1 CV0($a) [H0]
0004 THROW CV1($e) [H0]
0005 CATCH T2 string("E") 0007
0006 JMP 0008
0007 THROW T2
0008 T2 = CONCAT string("<") CV0($a)
0009 THROW CV1($e)
HANDLERS:
  H0: catch 0005 T2
LIVE RANGES:
  T2: 0004 - 0005 (tmp)
  T2: 0009 - 0010 (tmp)
)");
}

TEST_F(Optimized, ATemporaryWithALiveAndADeadConsumer) {
    EXPECT_EQ(dump_of("function f($a, $e) { switch ([$a]) { case $e: return throw $e; } }"), R"(
0000 RECV CV0($a)
0001 RECV CV1($e)
0002 T2 = INIT_ARRAY 1 CV0($a)
0003 T3 = CASE T2 CV1($e)
0004 JMPZ T3 0006
0005 THROW CV1($e)
0006 FREE T2
0007 RETURN null
LIVE RANGES:
  T2: 0003 - 0006 (tmp)
)");
}

TEST_F(Optimized, CoalesceDefinesItsResultOnOneEdge) {
    EXPECT_EQ(dump_of("function f($a, $e) { return ($a ?? throw $e) + -$a; }"), R"(
0000 RECV CV0($a)
0001 RECV CV1($e)
0002 T2 = COALESCE CV0($a) 0004
0003 THROW CV1($e)
0004 T3 = MUL CV0($a) int(-1)
0005 T2 = ADD T2 T3
0006 RETURN T2
LIVE RANGES:
  T2: 0004 - 0005 (tmp)
)");
}

TEST_F(Optimized, PendingCallsStackAndCountTheirArguments) {
    EXPECT_EQ(dump_of("function f($a) { g($a, h(1, -$a), name: 2); }"), R"(
0000 RECV CV0($a)
0001 F2 = INIT_FCALL_BY_NAME 2 string("g")
0002 SEND_VAR_EX 0 CV0($a) F2
0003 F8 = INIT_FCALL_BY_NAME 2 string("h")
0004 SEND_VAL_EX 0 int(1) F8
0005 T1 = MUL CV0($a) int(-1)
0006 SEND_VAL_EX 1 T1 F8
0007 T1 = DO_FCALL F8 (ref)
0008 SEND_VAR_NO_REF_EX 1 T1 F2
0009 SEND_VAL_EX int(2) string("name") F2 (names)
0010 DO_FCALL F2 array(1)
0011 RETURN null
LIVE RANGES:
  F2: 0002 - 0003 (call, 0 sent)
  F2: 0003 - 0009 (call, 1 sent)
  F8: 0004 - 0005 (call, 0 sent)
  F8: 0005 - 0007 (call, 1 sent)
  F2: 0009 - 0010 (call, 2 sent)
)");
}

TEST_F(Optimized, AHandlerKeepsWhatWasOwnedAtItsTry) {
    EXPECT_EQ(dump_of("function f($a) { foreach ($a as $b) { try { echo @$b; } catch (E) { break; } } }"), R"(
0000 RECV CV0($a)
0001 T2 = FE_RESET_R CV0($a) 0014
0002 T3 = FE_FETCH_R T2 0013
0003 ASSIGN CV1($b) T3
0004 TRY H0
0005 T3 = BEGIN_SILENCE
0006 T4 = QM_ASSIGN CV1($b) [H0]
0007 END_SILENCE T3
0008 ECHO T4 [H0]
0009 JMP 0002
0010 CATCH T3 string("E") 0012
0011 JMP 0013
0012 THROW T3
0013 FREE T2
0014 RETURN null
HANDLERS:
  H0: catch 0010 T3, keeps T2
LIVE RANGES:
  T2: 0002 - 0013 (tmp)
  T3: 0006 - 0007 (silence)
  T4: 0007 - 0008 (tmp)
)");
}

TEST_F(Optimized, OnlyReachableCallsOfFinallyResume) {
    EXPECT_EQ(
        dump_of("function f($a) { try { return [$a]; } finally { echo $a; } }", "f", {.optimize = false}),
        R"(
0000 RECV CV0($a)
0001 TRY H0
0002 T1 = INIT_ARRAY 1 CV0($a) [H0]
0003 T1 = FAST_CALL 0 T1 0006
0004 T2 = FAST_RESUME T1
0005 RETURN T2
0006 ECHO CV0($a)
0007 FAST_RET T1 {0004}
HANDLERS:
  H0: finally 0006 T1
LIVE RANGES:
  T1: 0006 - 0007 (finally)
)");
}

TEST_F(Optimized, JumpsAreThreaded) {
    EXPECT_EQ(dump_of("function f($a) { while (true) { if ($a) break; if (--$a) continue; echo $a; } }"), R"(
0000 RECV CV0($a)
0001 JMPZ CV0($a) 0003
0002 RETURN null
0003 T1 = PRE_DEC CV0($a)
0004 JMPNZ T1 0001
0005 ECHO CV0($a)
0006 JMP 0001
)");
}

TEST_F(Optimized, ArmsComputeIntoTheirResultAndReturnIt) {
    EXPECT_EQ(dump_of("function f($a) { return $a ? $a + 1 : $a[0]; }"), R"(
0000 RECV CV0($a)
0001 JMPZ CV0($a) 0004
0002 T1 = ADD CV0($a) int(1)
0003 RETURN T1
0004 T1 = FETCH_DIM_R CV0($a) int(0)
0005 RETURN T1
)");
}

TEST_F(Optimized, KnownFunctionsAreBound) {
    EXPECT_EQ(dump_of(R"(namespace N;
                         function g($x, &$y, $z) {}
                         function f($a) { g($a[0], $a[1], abs($a)); })",
                      "N\\f"),
              R"(
0000 RECV CV0($a)
0001 F2 = INIT_FCALL 3 string("N\\g")
0002 T6 = FETCH_DIM_R CV0($a) int(0)
0003 SEND_VAL 0 T6 F2
0004 T1 = FETCH_DIM_W (ref) CV0($a) int(1)
0005 SEND_REF 1 T1 F2
0006 F9 = INIT_FCALL 1 string("abs")
0007 SEND_VAR 0 CV0($a) F9
0008 T8 = DO_ICALL F9 string("N\\abs")
0009 SEND_VAL 2 T8 F2
0010 DO_UCALL (1 proven) F2
0011 RETURN null
LIVE RANGES:
  F2: 0002 - 0004 (call, 0 sent)
  F2: 0004 - 0006 (call, 1 sent)
  F2: 0006 - 0010 (call, 2 sent)
  F9: 0007 - 0008 (call, 0 sent)
)");
}

TEST_F(Optimized, CallsThatNeedTheirCalleeStayGeneric) {
    EXPECT_EQ(dump_of("function f($a) { max($a, ...$a); sort(g()); return abs(...); }"), R"(
0000 RECV CV0($a)
0001 F2 = INIT_FCALL_BY_NAME 1 string("max")
0002 SEND_VAR 0 CV0($a) F2
0003 SEND_UNPACK CV0($a) F2
0004 DO_FCALL (1 proven) F2
0005 F2 = INIT_FCALL_BY_NAME 1 string("sort")
0006 F7 = INIT_FCALL_BY_NAME 0 string("g")
0007 T1 = DO_FCALL F7 (ref)
0008 SEND_VAR_NO_REF_EX 0 T1 F2
0009 DO_FCALL F2
0010 F2 = INIT_FCALL_BY_NAME 0 string("abs")
0011 T1 = CALLABLE_CONVERT F2
0012 RETURN T1
LIVE RANGES:
  F2: 0002 - 0003 (call, 0 sent)
  F2: 0003 - 0004 (call, 1 sent)
  F2: 0006 - 0009 (call, 0 sent)
)");
}

TEST_F(Optimized, MethodsOfThisGetPlainSends) {
    EXPECT_EQ(dump_of(R"(class C {
                             private function hidden() {}
                             public function open($x) {}
                             function f($a) { $this->hidden($a); $this->open($a, $a); }
                         })"),
              R"(
0000 RECV CV0($a)
0001 F1 = INIT_FCALL 1 string("hidden")
0002 SEND_VAR 0 CV0($a) F1
0003 DO_UCALL F1 THIS
0004 F1 = INIT_METHOD_CALL 2 THIS string("open")
0005 SEND_VAR 0 CV0($a) F1
0006 SEND_VAR_EX 1 CV0($a) F1
0007 DO_FCALL (1 proven) F1
0008 RETURN null
LIVE RANGES:
  F1: 0002 - 0003 (call, 0 sent)
  F1: 0005 - 0006 (call, 0 sent)
  F1: 0006 - 0007 (call, 1 sent)
)");
}

TEST_F(Optimized, OnlyProvenReturnChecksGo) {
    EXPECT_EQ(dump_of(R"(class C {
                             private int $count = 0;
                             function f(int $a): int {
                                 if ($a) return $a + 1;
                                 $b = $a % 2 ?: $this->count;
                                 return $b;
                             }
                         })"),
              R"(
0000 RECV CV0($a)
0001 JMPZ CV0($a) 0005
0002 T2 = ADD CV0($a) int(1)
0003 VERIFY_RETURN_TYPE T2
0004 RETURN T2
0005 T2 = MOD CV0($a) int(2)
0006 T2 = JMP_SET T2 0008
0007 T2 = FETCH_OBJ_R THIS string("count")
0008 ASSIGN CV1($b) T2
0009 RETURN CV1($b)
LIVE RANGES:
  T2: 0003 - 0004 (tmp)
)");
}

TEST_F(Optimized, AReceiversClassNamesItsMethodAndTheNextReceiver) {
    EXPECT_EQ(dump_of(R"(interface Node { function child(int $index): Node; }
                         function f($a, array $b) {
                             if ($a instanceof Node) $a->child($b[0])->child(count($b));
                         })",
                      "f", {.notes_types = true}),
              R"(
0000 RECV CV0($a)
0001 RECV CV1($b) ; array
0002 T2 = INSTANCEOF CV0($a) string("Node") ; bool
0003 JMPZ T2 0012
0004 F3 = INIT_METHOD_CALL 1 CV0($a) string("child")
0005 T7 = FETCH_DIM_R CV1($b) int(0)
0006 SEND_VAL 0 T7 F3
0007 T2 = DO_FCALL F3 ; Node+
0008 F3 = INIT_METHOD_CALL 1 T2 string("child")
0009 T7 = COUNT CV1($b) ; int
0010 SEND_VAL 0 T7 F3
0011 DO_FCALL (1 proven) F3
0012 RETURN null
LIVE RANGES:
  F3: 0005 - 0007 (call, 0 sent)
  F3: 0009 - 0011 (call, 0 sent)
)");
}

TEST_F(Optimized, ConstantsDecideBranchesAndTheirStoresGo) {
    EXPECT_EQ(dump_of(R"(function f(int $a) {
                             $size = 4;
                             $area = $size * $size;
                             if ($area > 20 || is_string($a)) echo 'never';
                             return $a + $area;
                         })"),
              R"(
0000 RECV CV0($a)
0001 T3 = ADD CV0($a) int(16)
0002 RETURN T3
)");
}

TEST_F(Optimized, ADeadArrayMovesButNotANumberOrALiveParameter) {
    EXPECT_EQ(dump_of("function f($a) { $b = [$a]; $c = 1; $d = [$a]; max($a, $b, $c); $a->m($d, $d); }"), R"(
0000 RECV CV0($a)
0001 T4 = INIT_ARRAY 1 CV0($a)
0002 ASSIGN CV1($b) T4
0003 ASSIGN CV2($c) int(1)
0004 T4 = INIT_ARRAY 1 CV0($a)
0005 ASSIGN CV3($d) T4
0006 F5 = INIT_FCALL 3 string("max")
0007 SEND_VAR 0 CV0($a) F5
0008 SEND_VAR 1 CV1($b) F5 (move)
0009 SEND_VAR 2 CV2($c) F5
0010 DO_ICALL F5
0011 F5 = INIT_METHOD_CALL 2 CV0($a) string("m")
0012 SEND_VAR_EX 0 CV3($d) F5
0013 SEND_VAR_EX 1 CV3($d) F5 (move)
0014 DO_FCALL F5
0015 RETURN null
LIVE RANGES:
  F5: 0007 - 0008 (call, 0 sent)
  F5: 0008 - 0009 (call, 1 sent)
  F5: 0009 - 0010 (call, 2 sent)
  F5: 0012 - 0013 (call, 0 sent)
  F5: 0013 - 0014 (call, 1 sent)
)");
}

TEST_F(Optimized, AHandlerThatReadsAVariableKeepsIt) {
    EXPECT_EQ(dump_of("function f($a) { $b = $c = [$a]; try { max($b, $c); } catch (E) { return $c; } }"), R"(
0000 RECV CV0($a)
0001 T3 = INIT_ARRAY 1 CV0($a)
0002 T3 = ASSIGN CV2($c) T3
0003 ASSIGN CV1($b) T3
0004 TRY H0
0005 F4 = INIT_FCALL 2 string("max")
0006 SEND_VAR 0 CV1($b) F4 (move) [H0]
0007 SEND_VAR 1 CV2($c) F4 [H0]
0008 DO_ICALL F4 (quiet) [H0]
0009 RETURN null
0010 CATCH T3 string("E") 0012
0011 RETURN CV2($c)
0012 THROW T3
HANDLERS:
  H0: catch 0010 T3
LIVE RANGES:
  F4: 0006 - 0007 (call, 0 sent)
  F4: 0007 - 0008 (call, 1 sent)
)");
}

TEST_F(Optimized, SettledConstantsAreInlined) {
    EXPECT_EQ(dump_of(R"(const LIMIT = 9;
                         class Kind { const WORD = 'w'; private const HIDDEN = 1; }
                         function f($a) { echo $a === Kind::WORD, LIMIT, Kind::HIDDEN, Later::ONE; })"),
              R"(
0000 RECV CV0($a)
0001 T1 = IS_IDENTICAL CV0($a) string("w")
0002 ECHO T1
0003 ECHO int(9)
0004 T1 = FETCH_CLASS_CONSTANT string("Kind") string("HIDDEN")
0005 ECHO T1
0006 T1 = FETCH_CLASS_CONSTANT string("Later") string("ONE")
0007 ECHO T1
0008 RETURN null
)");
}

TEST_F(Optimized, SettledConstantsMakeAJumpTable) {
    const std::string dump = dump_of(R"(class Op { const A = 1, B = 2, C = 4, D = 8; }
        function f($a) { return match ($a) { Op::A, Op::B => 'low', Op::C, Op::D => 'high' }; })");
    EXPECT_NE(dump.find("0001 SWITCH_LONG CV0($a) {1: 0011, 2: 0011, 4: 0012, 8: 0012} 0010\n"),
              std::string::npos)
        << dump;
}

TEST_F(Optimized, LogicalOperatorsAndChoicesNeedNoTemporaries) {
    EXPECT_EQ(dump_of("function f($a, $b) { $c = $a ? $b : 1; return !$a && $b < $c; }"), R"(
0000 RECV CV0($a)
0001 RECV CV1($b)
0002 JMPZ CV0($a) 0005
0003 ASSIGN CV2($c) CV1($b)
0004 JMP 0006
0005 ASSIGN CV2($c) int(1)
0006 JMPNZ CV0($a) 0009
0007 T3 = IS_SMALLER CV1($b) CV2($c)
0008 RETURN T3
0009 RETURN bool(false)
)");
}

} // namespace
} // namespace calf

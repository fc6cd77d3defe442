#!/usr/bin/env python3
"""Shows how the time to compile and optimize code grows with its length, as a Markdown table.

    bench/scaling.py build/calf
    bench/scaling.py build/calf --runs 9 switch finally

Each shape is written out with 3,000 and with 30,000 statements, as one function and as top-level code. The
code is entered, so it is optimized, but it returns at once. A time is the least CPU time of the whole
process, less that of the same shape with one statement. Linear growth gives a ratio of 10.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from race import Failure, run

SMALL = 3_000
LARGE = 30_000


class Shape(NamedTuple):
    """In `piece`, # stands for the piece's number and @ for the next one's."""

    piece: str
    statements: int = 1
    before: str = ""
    after: str = ""


SHAPES = {
    "variables": Shape("$v@ = $v# + 1;"),
    "dead stores": Shape("$v# = #;"),
    "constants": Shape("$a = #; if ($a > 5) $b = $a . 'x';", 3),
    "branches": Shape("if ($a > #) $b = f($b); else $a = #;", 3),
    "branches on variables": Shape("if (is_int($v#)) $v@ = [$v#];", 2),
    "elseif": Shape("elseif ($a == #) $v# = 1;", 2, "if ($b) {}"),
    "returns": Shape("if ($a == #) return $v#;", 2),
    "conditions": Shape("&& $v# instanceof C", 1, "$b = $a", ";"),
    "loops": Shape("for ($i = 0; $i < $a; $i++) $b += $v#;", 3),
    "foreach": Shape("foreach ($a as $k# => $v#) $b[$k#] = $v#;", 2),
    "one loop": Shape("$v# = $v@;", 1, "while ($a) { $v2 = 1.5;", "}"),
    "loop with exits": Shape("if ($v#) continue; $v@ = f(); if ($b) break;", 5, "while ($a) {", "}"),
    "goto": Shape("again#: if ($a > #) goto done#; $b++; goto again#; done#:", 4),
    "switch": Shape("case #: $v# = $b; break;", 3, "switch ($a) {", "}"),
    "switch in a loop": Shape("case #: $v# = f(); f($v#); break;", 4, "while ($a) switch ($a) {", "}"),
    "falling switch": Shape("case 'c#': $v# = $b;", 2, "switch (f()) {", "}"),
    "match": Shape("# => f($b),", 1, "$b = match ($a) {", "};"),
    "loops in a try": Shape("while ($v#) $v@ = f($v#);", 2, "try {", "} catch (E) { f($v1); }"),
    "tries in a loop": Shape("try { $v# = f($v@); } finally { $b++; }", 3, "while ($a) {", "}"),
    "one try": Shape("$v# = f($b);", 1, "try {", "} catch (E $e) { f($v1); } finally { f($v2); }"),
    "catch": Shape("try { $v# = f($b); } catch (E $e) { $b = $e; }", 3),
    "catch clauses": Shape("catch (E# $e#) { $b = #; }", 2, "try { f(); }"),
    "finally": Shape("try { $b = f($b); } catch (E $e) { $a++; } finally { $v# = $b; }", 4),
    "returns through finally": Shape("if ($a == #) return f($v#);", 2, "try {", "} finally { f($b); }"),
    "calls": Shape("$b = f($b, $a[#], strlen($v#));"),
    "method calls": Shape("$a->m#($b)->p#->n($v#);"),
    "arguments": Shape("$v#,", 1, "f(", ");"),
    "closures": Shape("$v# = function ($x) use ($b) { return fn() => $x + $b; };", 2),
    "captures": Shape("+ $v#", 1, "$b = fn() => 1", ";"),
    "functions": Shape("function f#($x) { return f@($x[]); }", 2),
    "classes": Shape("class C# { const K = #; public $p; function m() { return self::K; } }", 4),
    "members": Shape("const K# = #; public $p#; function m#() {}", 3, "class C {", "}"),
    "subclasses": Shape("class C# extends B { function m($x) {} }", 2, "class B { function m($x) {} }"),
    "statics": Shape("static $s# = #; global $g#;", 2),
    "constant array": Shape("'k#' => [#, 'v#'],", 1, "$b = [", "];"),
    "array": Shape("'k#' => [$a, f(#)],", 1, "$b = [", "];"),
    "destructuring": Shape("$v#,", 1, "[", "] = $a;"),
    "parallel assignment": Shape("[$v#, $v@] = [$v@, $v#];"),
    "concatenation": Shape(". $v# . 'text'", 1, "$b = $a", ";"),
    "interpolation": Shape("text {$v#}", 1, '$b = "', '";'),
    "appends": Shape("$b = $b . $v#; $a = array_merge($a, [#]);", 2),
}


def source_of(shape: Shape, statements: int, in_function: bool) -> str:
    numbers = range(max(1, statements // shape.statements))
    pieces = "\n".join(shape.piece.replace("#", str(n)).replace("@", str(n + 1)) for n in numbers)
    body = f"if ($GLOBALS['argc']) return;\n{shape.before}\n{pieces}\n{shape.after}\n"
    if in_function:
        body = f"function main($a, $b) {{ {body} }}\nmain(1, 2);\n"
    return f"<?php function f($x = 0) {{ return $x; }}\n{body}"


def seconds_for(calf: str, source: str, runs: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder) / "shape.php"
        script.write_text(source)
        return min(run([calf, "-d", "memory_limit=-1", str(script)])[1] for _ in range(runs))


def cells_for(calf: str, shape: Shape, in_function: bool, runs: int) -> list[str]:
    sources = [source_of(shape, size, in_function) for size in (1, SMALL, LARGE)]
    base, small, large = (seconds_for(calf, source, runs) for source in sources)
    return [f"{(large - base) * 1000:.0f} ms", f"{(large - base) / (small - base):.1f}"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("calf")
    parser.add_argument("shapes", nargs="*", help="default: all")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_intermixed_args()
    if unknown := [name for name in arguments.shapes if name not in SHAPES]:
        parser.error(f"no shape is called '{unknown[0]}'; there are: {', '.join(SHAPES)}")

    print(f"| Shape | Function of {LARGE:,} | Ratio to {SMALL:,} | Top level | Ratio |")
    print("|---|--:|--:|--:|--:|")
    try:
        for name in arguments.shapes or SHAPES:
            in_function = cells_for(arguments.calf, SHAPES[name], True, arguments.runs)
            at_top_level = cells_for(arguments.calf, SHAPES[name], False, arguments.runs)
            print("| " + " | ".join([name, *in_function, *at_top_level]) + " |", flush=True)
    except Failure as failure:
        print(f"{parser.prog}: {failure}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Prints the table of docs/limits.md: the CPU time and peak memory of each job at one and ten times a size.

Usage: tools/measure_growth.py CALF [WORD]    With WORD, only the jobs whose name has it.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

# Each block is one of two that have the same hash in PHP, so all these keys collide there.
COLLIDING_STRINGS = """
for ($i = 0; $i < SIZE; $i++) $a[strtr(sprintf('%020b', $i), ['0' => 'Ez', '1' => 'FY'])] = 1;
"""

Job = tuple[str, int, Callable[[int], str]]


def sized(code: str) -> Callable[[int], str]:
    return lambda size: code.replace("SIZE", str(size))


def repeated(start: str, part: str, end: str = "") -> Callable[[int], str]:
    """A source with `part` many times over, in which N is the part's number."""
    return lambda size: start + "".join(part.replace("N", str(n)) for n in range(size)) + end


JOBS: list[Job] = [
    ("Free a linked list", 200_000,
     sized("class L { function __construct(public $next) {} } $l = null;"
           "for ($i = 0; $i < SIZE; $i++) $l = new L($l); $l = null;")),
    ("Free nested arrays", 200_000, sized("$a = []; for ($i = 0; $i < SIZE; $i++) $a = [$a]; $a = null;")),
    ("Garbage cycles", 1_000_000,
     sized("class C { public $self; } for ($i = 0; $i < SIZE; $i++) { $c = new C; $c->self = $c; }")),
    ("Live cycles", 200_000,
     sized("class C { public $self; } for ($i = 0; $i < SIZE; $i++) { $a[] = $c = new C; $c->self = $c; }")),
    ("Live iterators", 50_000,
     sized("for ($i = 0; $i < SIZE; $i++) ($a[] = new ArrayIterator([$i]))->next(); $a = null;")),
    ("Append to a string", 2_000_000, sized("$s = ''; for ($i = 0; $i < SIZE; $i++) $s = $s . 'x' . $i;")),
    ("Keys that are multiples of 65,536", 100_000, sized("for ($i = 0; $i < SIZE; $i++) $a[$i << 16] = 1;")),
    ("Keys that are multiples of 2^40", 100_000, sized("for ($i = 0; $i < SIZE; $i++) $a[$i << 40] = 1;")),
    ("String keys that collide in PHP", 100_000, sized(COLLIDING_STRINGS)),
    ("Source: a chain of `.`", 20_000, repeated("$x = $argv[0]; $s = ''", " . $x", ";")),
    ("Source: a chain of `+`", 20_000, repeated("$x = $argc; $s = 0", " + $x", ";")),
    ("Source: a chain of `->`", 5_000,
     repeated("class C { function m() { return $this; } } (new C)", "->m()", ";")),
    ("Source: a chain of `elseif`", 5_000, repeated("if (!$argc) {}", " elseif ($argc == -N) { echo N; }")),
    ("Source: an array literal", 50_000, repeated("$a = [", "'kN' => [N, 'vN'],", "];")),
    ("Source: an array literal of variables", 20_000, repeated("$a = [", "'kN' => $argc,", "];")),
    ("Source: a string literal", 1_000_000, repeated('$s = "', "line\\n", '";')),
    ("Source: one function's statements", 5_000,
     repeated("function f($x) {", "if ($x % 3) $x += N; else $x--;\n", "return $x; } f($argc);")),
    ("Source: one function's variables", 5_000,
     repeated("function f($x) {", "$vN = $x++; if ($vN < 0) echo $vN;\n", "} f($argc);")),
    ("Source: functions, each called", 5_000, repeated("", "function fN($x) { return $x + N; } fN(1);\n")),
]


def measure(calf: str, code: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "job.php")
        script.write_text("<?php " + code)
        # GNU time, since a child of this process would start with this process's peak memory.
        command = ["/usr/bin/time", "-f", "%U %S %M", calf, "-d", "memory_limit=2G", os.fspath(script)]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode != 0:
        return f"exit {run.returncode} | "
    user, system, kilobytes = map(float, run.stderr.split())
    return f"{user + system:.2f} | {kilobytes / 1024:.0f}"


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    word = sys.argv[2] if len(sys.argv) == 3 else ""
    print("| Job | Size | Seconds | MB | Seconds at 10× | MB at 10× |\n|---|--:|--:|--:|--:|--:|")
    for name, size, make_code in JOBS:
        if word in name:
            figures = " | ".join(measure(sys.argv[1], make_code(size * factor)) for factor in (1, 10))
            print(f"| {name} | {size:,} | {figures} |", flush=True)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Runs generated programs on PHP and on calf, and shrinks those on which they disagree."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from generator import Generator, Program
from rules import Grammar, load_grammar
from runner import Difference, Runner, TooBig
from shrinker import Shrinker
from tree import indented

FIND_PHP = Path(__file__).parent.parent / "find-php"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("calf", nargs="?", default="build/calf", help="the binary to test (%(default)s)")
    parser.add_argument("--php", default="", help="the reference, PHP 8.5 ($CALF_PHP, or else php8.5)")
    parser.add_argument("--seed", type=int, default=1, help="the first program's seed (%(default)s)")
    parser.add_argument("--count", type=int, default=300, help="the number of programs (%(default)s)")
    parser.add_argument("--max-failures", type=int, default=3, metavar="N",
                        help="stop after this many failures (%(default)s)")
    parser.add_argument("--failures", type=Path, default=Path("build/differential"), metavar="FOLDER",
                        help="where failing programs are saved (%(default)s)")
    parser.add_argument("--no-shrink", action="store_true", help="save failing programs whole")
    parser.add_argument("--check-types", action="store_true", help="give the optimized run this option too")
    parser.add_argument("--stress-deferral", action="store_true", help="likewise")
    parser.add_argument("--stress-inlining", action="store_true", help="likewise")
    parser.add_argument("--print", action="store_true", help="print the first program and run nothing")
    arguments = parser.parse_args()
    if arguments.print:
        return arguments
    if shutil.which(arguments.calf) is None:
        parser.error(f"cannot run {arguments.calf}")
    found = subprocess.run([FIND_PHP, arguments.php], stdout=subprocess.PIPE, text=True)
    if found.returncode != 0:
        sys.exit(found.returncode)
    arguments.php = found.stdout.strip()
    return arguments


def shrink(grammar: Grammar, runner: Runner, program: Program, first: Difference) -> Difference:
    """Shrinks the program in place, and returns how the smallest version fails."""
    latest = first

    def still_fails(source: str) -> bool:
        nonlocal latest
        try:
            found = runner.compare(source, program.runs_on_php, only=first.run)
        except TooBig:
            return False
        if found is None or (found.run, found.crashed) != (first.run, first.crashed):
            return False
        latest = found
        return True

    Shrinker(grammar, program.tree, still_fails).shrink()
    return latest


def report(seed: int, program: Program, difference: Difference, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{seed}.php"
    path.write_text(indented(program.tree.text()))
    reference = "php" if program.runs_on_php else "calf -O0"
    print(f"{path}: `{difference.run}` differs from `{reference}`: {difference.detail}", flush=True)


def check_programs(arguments: argparse.Namespace, grammar: Grammar, runner: Runner) -> bool:
    agreed = skipped = failed = 0
    for seed in range(arguments.seed, arguments.seed + arguments.count):
        program = Generator(grammar, seed).program()
        try:
            difference = runner.compare(program.tree.text(), program.runs_on_php)
        except TooBig:
            skipped += 1
            continue
        if difference is None:
            agreed += 1
            continue
        if not arguments.no_shrink:
            difference = shrink(grammar, runner, program, difference)
        report(seed, program, difference, arguments.failures)
        failed += 1
        if failed == arguments.max_failures:
            break
    print(f"{agreed} agreed, {failed} differed, {skipped} skipped as too big")
    return failed == 0 and agreed > 0


def main() -> int:
    arguments = parse_arguments()
    grammar = load_grammar()
    if arguments.print:
        sys.stdout.write(indented(Generator(grammar, arguments.seed).program().tree.text()))
        return 0
    with tempfile.TemporaryDirectory() as folder:
        options = ["--check-types"] if arguments.check_types else []
        options += ["--stress-deferral"] if arguments.stress_deferral else []
        options += ["--stress-inlining"] if arguments.stress_inlining else []
        runner = Runner(arguments.php, arguments.calf, options, Path(folder))
        return 0 if check_programs(arguments, grammar, runner) else 1


if __name__ == "__main__":
    sys.exit(main())

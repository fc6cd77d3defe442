#!/usr/bin/env python3
"""Compares calf with an installed PHP on the scripts in bench/scripts, and prints Markdown tables.

    bench/race.py build/calf
    bench/race.py build/calf --runs 9 --scale 5 bench/scripts/shop.php

PHP runs with OPcache, once without its JIT and once with the tracing JIT. The three take turns, and each
time is the least CPU time of the whole process. A speed-up is PHP's time over calf's. Any difference in
output is an error. Peak memory is measured by GNU time.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

FIND_PHP = Path(__file__).parent.parent / "tools" / "find-php"
EXTENSIONS = ["ctype", "mbstring", "tokenizer"]
OPCACHE = ["opcache.enable_cli=1", "opcache.file_update_protection=0"]
TRACING_JIT = ["opcache.jit=tracing", "opcache.jit_buffer_size=64M"]
STARTS_PER_RUN = 20

Command = list[str]


class Failure(Exception):
    """The comparison cannot be made."""


class Measure(NamedTuple):
    seconds: float
    megabytes: float


def run(command: Command) -> tuple[bytes, float]:
    """What the command prints, and its CPU time."""
    with tempfile.TemporaryFile() as output:
        to_output = (os.POSIX_SPAWN_DUP2, output.fileno(), 1)
        child = os.posix_spawnp(command[0], command, os.environ, file_actions=[to_output])
        _, status, usage = os.wait4(child, 0)
        output.seek(0)
        printed = output.read()
    if status != 0:
        raise Failure(f"{' '.join(command)} failed:\n{printed.decode(errors='replace')}")
    return printed, usage.ru_utime + usage.ru_stime


def peak_megabytes(command: Command) -> float:
    # A child's peak starts at its parent's size, so the parent has to be smaller than Python.
    timed = subprocess.run(["time", "-f", "%M", *command], capture_output=True, check=True)
    return int(timed.stderr.split()[-1]) / 1024


def measure(interpreters: Sequence[Command], arguments: list[str], runs: int) -> list[Measure]:
    commands = [interpreter + arguments for interpreter in interpreters]
    turns = [[run(command) for command in commands] for _ in range(runs)]
    if len({printed for turn in turns for printed, _ in turn}) > 1:
        raise Failure(f"the outputs of {' '.join(arguments)} differ")
    return [
        Measure(min(seconds for _, seconds in results), peak_megabytes(command))
        for command, results in zip(commands, zip(*turns))
    ]


def find_php(option: str) -> str:
    """Exits if it is missing or of another version."""
    found = subprocess.run([FIND_PHP, option], stdout=subprocess.PIPE, text=True)
    if found.returncode != 0:
        sys.exit(found.returncode)
    return found.stdout.strip()


def with_settings(command: Command, settings: list[str]) -> Command:
    return command + [f"-d{setting}" for setting in settings]


def with_opcache(php: str) -> Command:
    """The command for PHP with no php.ini, but with OPcache and the extensions that the scripts use."""
    built_in = run([php, "-n", "-m"])[0].decode().splitlines()
    settings = [f"extension={name}" for name in EXTENSIONS if name not in built_in]
    command = with_settings([php, "-n"], settings + OPCACHE)
    loaded = run(command + ["-m"])[0].decode().splitlines()
    if missing := [name for name in EXTENSIONS if name not in loaded]:
        raise Failure(f"{php} lacks these extensions: {', '.join(missing)}")
    return command


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_header(first: str, *figures: str) -> None:
    print_row(first, *figures)
    print("|---|" + "--:|" * len(figures))


def compare_scripts(calf: str, php: str, scripts: list[Path], scale: float, runs: int) -> None:
    plain = with_opcache(php)
    interpreters = [[calf], plain, with_settings(plain, TRACING_JIT)]
    print_header("Script", "calf", "PHP", "PHP, JIT", "Speed-up", "Over the JIT", "calf memory", "PHP memory")
    speedups = []
    for script in scripts:
        ours, peer, jit = measure(interpreters, [str(script), f"{scale:g}"], runs)
        speedups.append((peer.seconds / ours.seconds, jit.seconds / ours.seconds))
        print_row(
            script.stem,
            *(f"{each.seconds * 1000:.0f} ms" for each in (ours, peer, jit)),
            *(f"{speedup:.2f}x" for speedup in speedups[-1]),
            *(f"{each.megabytes:.1f} MB" for each in (ours, peer)),
        )
    means = [f"**{statistics.geometric_mean(column):.2f}x**" for column in zip(*speedups)]
    print_row("Geometric mean", "", "", "", *means, "", "")


def compare_start_up(calf: str, php: str, runs: int) -> None:
    ours, peer = measure([[calf], [php, "-n"]], ["-r", "1;"], runs * STARTS_PER_RUN)
    print_header("Start-up", "Time", "Memory")
    for name, each in ("calf", ours), ("php -n", peer):
        print_row(f"`{name} -r '1;'`", f"{each.seconds * 1000:.1f} ms", f"{each.megabytes:.1f} MB")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("calf", help="the calf to measure")
    parser.add_argument("scripts", nargs="*", type=Path, help="default: all in bench/scripts")
    parser.add_argument("--php", default="", help="a PHP 8.5 (default: $CALF_PHP, or else php8.5)")
    parser.add_argument("--runs", type=int, default=5, help="how often each script is timed (default: 5)")
    parser.add_argument("--scale", type=float, default=1, help="multiplies each script's work (default: 1)")
    options = parser.parse_intermixed_args()
    if options.runs < 1 or not options.scale > 0:
        parser.error("--runs and --scale must be positive")
    for program in options.calf, "time":
        if shutil.which(program) is None:
            parser.error(f"cannot find the program {program}")
    options.php = find_php(options.php)
    return options


def main() -> None:
    options = parse_arguments()
    scripts = options.scripts or sorted((Path(__file__).parent / "scripts").glob("*.php"))
    try:
        compare_scripts(options.calf, options.php, scripts, options.scale, options.runs)
        print()
        compare_start_up(options.calf, options.php, options.runs)
    except Failure as failure:
        sys.exit(f"race.py: {failure}")


if __name__ == "__main__":
    main()

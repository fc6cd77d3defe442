#!/usr/bin/env python3
"""Prints how much longer scripts take under --profile, its report included, as a Markdown table.

    bench/profile_cost.py build/calf
    bench/profile_cost.py build/calf --runs 9 bench/scripts/shop.php

The forms take turns, and each time is the least CPU time of the whole process.
"""

import argparse
import statistics
import tempfile
from pathlib import Path

from race import Command, run

SCRIPTS = Path(__file__).parent / "scripts"


def costs(forms: list[Command], script: Path, scale: str, runs: int) -> list[float]:
    """The time of each form but the first, over that of the first."""
    turns = [[run([*form, str(script), scale])[1] for form in forms] for _ in range(runs)]
    plain, *profiled = (min(times) for times in zip(*turns))
    return [seconds / plain for seconds in profiled]


def print_row(title: str, ratios: list[float]) -> None:
    print(f"| {title} | " + " | ".join(f"{ratio - 1:+.1%}" for ratio in ratios) + " |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("calf")
    parser.add_argument("scripts", nargs="*", type=Path, default=sorted(SCRIPTS.glob("*.php")))
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--scale", default="5", help="the scripts' argument, which multiplies their work")
    options = parser.parse_intermixed_args()

    print("| Script | Stacks | Page |\n|---|--:|--:|")
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        reports: list[Command] = [[], [f"--profile={folder}/a.folded"], [f"--profile={folder}/a.html"]]
        forms = [[options.calf, *report] for report in reports]
        for script in options.scripts:
            rows.append(costs(forms, script, options.scale, options.runs))
            print_row(f"`{script.stem}`", rows[-1])
    print_row("Geometric mean", [statistics.geometric_mean(column) for column in zip(*rows)])
    print_row("Worst", [max(column) for column in zip(*rows)])


if __name__ == "__main__":
    main()

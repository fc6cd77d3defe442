#!/usr/bin/env python3
"""Times value-style loops on PHP and calf, and a by-reference twin on calf, and prints the plot as SVG.

    bench/plot.py build/calf > docs/in-place.svg
"""

import argparse
import html
import math
import subprocess
import sys
import time
from pathlib import Path

from race import find_php

SIZES = [1_000, 3_000, 10_000, 30_000, 100_000, 300_000, 1_000_000]
RUNS = 5
SLOWEST_RUN = 0.25  # Seconds. A series ends after a run that takes longer.
GRID_LINES = {0.001: "1 ms", 0.01: "10 ms", 0.1: "100 ms", 1.0: "1 s", 10.0: "10 s"}
WIDTH, HEIGHT, MARGIN = 640, 360, 60


def best_time(command: list[str]) -> float:
    best = math.inf
    for _ in range(RUNS):
        start = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        best = min(best, time.perf_counter() - start)
        if best > SLOWEST_RUN:
            break
    return best


def measure(program: str, pattern: str) -> dict[int, float]:
    script = Path(__file__).parent / "patterns" / f"{pattern}.php"
    times = {}
    for size in SIZES:
        times[size] = best_time([program, "-n", str(script), str(size)])
        print(f"{program} {pattern} {size}: {times[size]:.4f} s", file=sys.stderr)
        if times[size] > SLOWEST_RUN:
            break
    return times


def share_of_log_scale(value: float, low: float, high: float) -> float:
    return math.log(value / low) / math.log(high / low)


def x_of(size: int) -> int:
    return round(MARGIN + (WIDTH - 2 * MARGIN) * share_of_log_scale(size, min(SIZES), max(SIZES)))


def y_of(seconds: float) -> int:
    share = share_of_log_scale(seconds, min(GRID_LINES), max(GRID_LINES))
    return round(HEIGHT - MARGIN - (HEIGHT - 1.5 * MARGIN) * share)


def label(x: int, y: int, text: str, anchor: str, color: str = "#333") -> None:
    print(f"<text x='{x}' y='{y}' text-anchor='{anchor}' fill='{color}'>{html.escape(text)}</text>")


def draw_axes() -> None:
    for seconds, text in GRID_LINES.items():
        print(f"<path d='M{MARGIN} {y_of(seconds)} H{WIDTH - MARGIN}' stroke='#ddd'/>")
        label(MARGIN - 8, y_of(seconds) + 4, text, "end")
    for size in SIZES:
        label(x_of(size), HEIGHT - MARGIN + 20, f"{size:,}", "middle")
    caption = "elements appended (time of the whole process; both scales logarithmic)"
    label(WIDTH // 2, HEIGHT - 15, caption, "middle")


def draw_series(row: int, name: str, color: str, times: dict[int, float]) -> None:
    points = " ".join(f"{x_of(size)},{y_of(seconds)}" for size, seconds in times.items())
    print(f"<polyline points='{points}' fill='none' stroke='{color}' stroke-width='2'/>")
    label(MARGIN + 10, 48 + 16 * row, name, "start", color)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("calf")
    parser.add_argument("--php", default="", help="a PHP 8.5 (default: $CALF_PHP, or else php8.5)")
    programs = parser.parse_args()
    programs.php = find_php(programs.php)

    print(f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {WIDTH} {HEIGHT}'", end=" ")
    print("font-family='sans-serif' font-size='12'>")
    print("<rect width='100%' height='100%' fill='white'/>")
    draw_axes()
    draw_series(0, "PHP: $a = push($a, $i)", "#c0392b", measure(programs.php, "by_value"))
    draw_series(1, "PHP: $items = $items->with($i)", "#e08a1e", measure(programs.php, "wither"))
    draw_series(2, "calf: $items = $items->with($i)", "#7a4fb3", measure(programs.calf, "wither"))
    draw_series(3, "calf: $a = push($a, $i)", "#1f6fb2", measure(programs.calf, "by_value"))
    draw_series(4, "calf, by reference: push($a, $i)", "#2e8b57", measure(programs.calf, "by_reference"))
    print("</svg>")


if __name__ == "__main__":
    main()

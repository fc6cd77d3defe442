#!/usr/bin/env python3
"""Runs clang-tidy on C++ files: tools/tidy.py BUILD_FOLDER FILE...

A file is checked as it is compiled: joined with the rest of its folder, where the build does that.
A header is checked with the sources beside it.
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def compiled_units(build: Path) -> set[Path]:
    entries = json.loads((build / "compile_commands.json").read_text())
    return {(build / entry["file"]).resolve() for entry in entries}


def units_for(path: Path, compiled: set[Path]) -> set[Path]:
    joined_name = "_".join(("joined", *path.parent.relative_to(ROOT).parts)) + ".cpp"
    joined = {unit for unit in compiled if unit.name == joined_name}
    if joined:
        return joined
    return {path} if path.suffix == ".cpp" else set(path.parent.glob("*.cpp"))


def is_clean(build: Path, unit: Path) -> bool:
    config = ROOT / ".clang-tidy"
    run = subprocess.run(["clang-tidy", "--quiet", f"--config-file={config}", "-p", build, unit],
                         capture_output=True, text=True, check=False)
    if run.returncode != 0:
        print(run.stdout + run.stderr, flush=True)
    return run.returncode == 0


def main() -> int:
    build, *files = (Path(argument).resolve() for argument in sys.argv[1:])
    compiled = compiled_units(build)
    units = sorted({unit for path in files for unit in units_for(path, compiled)})
    joined = [unit.relative_to(build) for unit in units if unit.is_relative_to(build)]
    if joined:
        subprocess.run(["ninja", "--quiet", "-C", build, *joined], check=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda unit: is_clean(build, unit), units))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())

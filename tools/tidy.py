#!/usr/bin/env python3
"""Runs clang-tidy on C and C++ files: tools/tidy.py BUILD_FOLDER FILE...

Most of clang-tidy's time goes on the standard headers, so files are checked joined in batches. A batch only
ever clears its files: if it has a finding, or its files cannot be joined, each is checked by itself.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

BATCH_SIZE = 16
UNNAMED_NAMESPACE = re.compile(r"^namespace \{$(.*?)^\} // namespace$", re.MULTILINE | re.DOTALL)
DECLARED_NAME = re.compile(
    r"^(?:(?:class|struct|enum class|enum) (\w+)|[\w\[][^(=\n]*?(\w+)(?:\(| =|\[\w*\]))", re.MULTILINE)


@dataclass
class Batch:
    flags: list[str]
    files: list[Path] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


def private_names(source: str) -> set[str]:
    return {kind or other
            for body in UNNAMED_NAMESPACE.findall(source) for kind, other in DECLARED_NAME.findall(body)}


def is_constant(name: str) -> bool:
    return re.match(r"k[A-Z]", name) is not None


def with_unique_constants(source: str, suffix: int) -> str:
    """Nearly every file of built-ins has a kFunctions."""
    for name in filter(is_constant, private_names(source)):
        source = re.sub(rf"(?<![.>])\b{name}\b", f"{name}{suffix}", source)
    return source


def read_flags(folder: Path) -> dict[Path, list[str]]:
    entries = json.loads((folder / "compile_commands.json").read_text())
    return {(folder / entry["file"]).resolve(): shlex.split(entry["command"].split(" -MD ")[0])[1:]
            for entry in entries}


def make_batches(files: list[Path], flags: dict[Path, list[str]]) -> list[Batch]:
    batches: list[Batch] = []
    for path in files:
        own_flags = flags.get(path, [])
        names = {name for name in private_names(path.read_text()) if not is_constant(name)}
        can_join = path.suffix == ".cpp" and path in flags
        batch = next((batch for batch in batches
                      if can_join and batch.flags == own_flags and batch.files[0].parent == path.parent
                      and len(batch.files) < BATCH_SIZE and not batch.names & names), None)
        if batch is None:
            batch = Batch(own_flags)
            batches.append(batch)
        batch.files.append(path)
        batch.names |= names
    return batches


def tidy(folder: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["clang-tidy", "--quiet", "--extra-arg=-fno-caret-diagnostics", *arguments],
                          cwd=folder, capture_output=True, text=True, check=False)


def is_clean_together(folder: Path, number: int, batch: Batch) -> bool:
    joined = folder / f"batch_{number}.cpp"
    sources = (with_unique_constants(path.read_text(), index) for index, path in enumerate(batch.files))
    joined.write_text("\n".join(sources))
    return tidy(folder, str(joined), "--", *batch.flags).returncode == 0


def check(folder: Path, number: int, batch: Batch) -> bool:
    if len(batch.files) > 1 and is_clean_together(folder, number, batch):
        return True
    if len(batch.files) > 1:
        print(f"Checking the files of batch_{number}.cpp one by one", flush=True)
    runs = [tidy(folder, "-p", ".", str(path)) for path in batch.files]
    for run in runs:
        if run.returncode != 0:
            print(run.stdout + run.stderr, flush=True)
    return all(run.returncode == 0 for run in runs)


def main() -> int:
    folder, *files = (Path(argument).resolve() for argument in sys.argv[1:])
    batches = make_batches(files, read_flags(folder))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda numbered: check(folder, *numbered), enumerate(batches)))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())

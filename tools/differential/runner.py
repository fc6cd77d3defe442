"""Runs a program on PHP and on calf, and compares what they print."""

import re
import resource
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Limits:
    memory: str
    cpu_seconds: int
    output_bytes: int


# A program that stays within the first limits on the reference must stay well within the second on calf.
REFERENCE_LIMITS = Limits("4M", 1, 1 << 18)
CALF_LIMITS = Limits("128M", 10, 1 << 19)
# Shrinking a program on which calf never ends would otherwise take hours.
SHRINKING_LIMITS = Limits("128M", 1, 1 << 19)

# The objects that outlive the globals are destructed in the order of their ids, which differ by design.
ID_ORDER_MARK = b"-- in id order --\n"
OUT_OF_MEMORY = re.compile(rb"bytes exhausted|Fatal error: (Possible integer|String size) overflow")


@dataclass(frozen=True)
class Outcome:
    output: bytes
    # Negative for a signal, as when the run passed a limit.
    status: int


@dataclass(frozen=True)
class Difference:
    """The run that disagreed with the reference, and where."""

    run: str
    crashed: bool
    detail: str


class TooBig(Exception):
    """The reference ran out of memory or time, or crashed, so there is nothing to compare with."""


def _run(interpreter: list[str], script: Path, limits: Limits) -> Outcome:
    command = [*interpreter, "-n", "-d", f"memory_limit={limits.memory}", str(script)]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT) as process:
        assert process.stdout is not None
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (limits.cpu_seconds, limits.cpu_seconds))
        output = process.stdout.read(limits.output_bytes)
        if len(output) == limits.output_bytes:
            process.kill()
            return Outcome(output, -signal.SIGKILL)
    ordered, mark, rest = output.partition(ID_ORDER_MARK)
    return Outcome(ordered + mark + b"\n".join(sorted(rest.split(b"\n"))), process.returncode)


def _describe(expected: Outcome, actual: Outcome) -> str:
    status = "" if actual.status == expected.status else f"status {actual.status}, not {expected.status}; "
    pairs = zip(expected.output.split(b"\n") + [b"(end)"], actual.output.split(b"\n") + [b"(end)"])
    for number, (wanted, got) in enumerate(pairs, 1):
        if wanted != got:
            return f"{status}output line {number}\n  expected {wanted[:200]!r}\n  got      {got[:200]!r}"
    return status


class Runner:
    def __init__(self, php: str, calf: str, calf_options: list[str], folder: Path) -> None:
        self._script = folder / "program.php"
        self._commands = {
            "php": [php],
            "calf -O0": [calf, "-O0"],
            "calf": [calf, "--check-leaks", *calf_options],
        }

    def compare(self, source: str, runs_on_php: bool, only: str | None = None) -> Difference | None:
        """The first run that differs from the reference, among all of them or `only` one."""
        self._script.write_text(source)
        reference, *others = list(self._commands)[0 if runs_on_php else 1:]
        expected = _run(self._commands[reference], self._script, REFERENCE_LIMITS)
        if expected.status == -signal.SIGKILL or OUT_OF_MEMORY.search(expected.output):
            raise TooBig
        if expected.status < 0:
            if runs_on_php:
                raise TooBig
            return Difference(reference, True, f"status {expected.status}")
        for run in others if only is None else {only} - {reference}:
            actual = _run(self._commands[run], self._script, SHRINKING_LIMITS if only else CALF_LIMITS)
            if actual != expected:
                return Difference(run, actual.status < 0, _describe(expected, actual))
        return None

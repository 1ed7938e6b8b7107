"""Builds programs, runs them, and checks that they agree."""

import math
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROCESSORS = len(os.sched_getaffinity(0))
TIME_LIMIT = 300
ENOUGH_SECONDS = 1.0  # a command that has had this much is not run again
UNIT_START = re.compile(r"^(?=(?:module|program) \w+$)", re.MULTILINE | re.IGNORECASE)
NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)")


@dataclass
class Compiler:
    name: str
    command: list[str]


@dataclass
class Trial:
    """A command, and the best that its runs have shown."""

    label: str
    command: list[str]
    folder: Path
    environment: Mapping[str, str] = field(default_factory=dict)
    failure: str = ""
    times: list[float] = field(default_factory=list)
    peak_bytes: float = math.inf
    output: str = ""
    errors: str = ""

    @property
    def seconds(self) -> float:
        return min(self.times)

    def fail(self, failure: str, details: str) -> None:
        self.failure = failure
        progress(f"{self.label}: {failure}", *(f"    {line}" for line in details.splitlines()[:6]))


def progress(*lines: str) -> None:
    print("\n".join(lines), file=sys.stderr, flush=True)


def agree(output: str, expected: str, tolerance: float) -> bool:
    """The text must match but for spacing, and the numbers in it must be close."""
    parts, expected_parts = NUMBER.split(output), NUMBER.split(expected)
    return (
        [text.split() for text in parts[::2]] == [text.split() for text in expected_parts[::2]]
        and all(math.isclose(float(a), float(b), rel_tol=tolerance) for a, b in zip(parts[1::2], expected_parts[1::2]))
    )


def split_units(source: Path, folder: Path) -> list[Path]:
    """A file for each module, as real projects have. Preprocessed text cannot be cut."""
    preamble, *units = UNIT_START.split(source.read_text(encoding="latin-1"))
    if source.suffix != ".f90" or len(units) < 2:
        return [source]
    units[0] = preamble + units[0]
    paths = [folder / f"{source.stem}_{number}.f90" for number in range(len(units))]
    for path, unit in zip(paths, units):
        path.write_text(unit, encoding="latin-1")
    return paths


@dataclass
class Harness:
    situ: Compiler
    peers: list[Compiler]
    flags: list[str]
    arguments: list[str]
    runs: int
    tolerance: float
    workspace: Path
    builds: dict[tuple[str, ...], Trial] = field(default_factory=dict)
    own_trials: list[Trial] = field(default_factory=list)  # situ's, whose failure fails the whole run

    def __post_init__(self) -> None:
        subprocess.run(["cc", "-O1", HERE / "launch.c", "-o", self.workspace / "launch"], check=True)

    def compilation(self, label: str, compiler: Compiler, flags: Sequence[str], sources: Sequence[Path]) -> Trial:
        folder = Path(tempfile.mkdtemp(dir=self.workspace))
        files = [str(unit) for source in sources for unit in split_units(source, folder)]
        trial = Trial(label, [*compiler.command, *flags, f"-I{sources[0].parent}", *files, "-o", "program"], folder)
        if compiler is self.situ:
            self.own_trials.append(trial)
        return trial

    def program(self, label: str, compiler: Compiler, flags: Sequence[str], *sources: Path) -> Trial:
        """A trial of the built program. Equal builds are made once, by the next call of `build`."""
        key = (*compiler.command, *flags, *map(str, sources))
        if key not in self.builds:
            self.builds[key] = self.compilation(label, compiler, [*self.flags, *flags], sources)
        trial = Trial(label, ["./program", *self.arguments], self.builds[key].folder)
        if compiler is self.situ:
            self.own_trials.append(trial)
        return trial

    def build(self) -> None:
        self.run_together(build for build in self.builds.values() if not build.times)

    def run_together(self, trials: Iterable[Trial]) -> None:
        """For work whose time does not matter."""
        with ThreadPoolExecutor(PROCESSORS) as pool:
            list(pool.map(self.run, trials))

    def run(self, trial: Trial) -> None:
        if any(build.failure and build.folder == trial.folder for build in self.builds.values()):
            trial.failure = trial.failure or "not built"
        if trial.failure:
            return
        result = subprocess.run(
            [str(self.workspace / "launch"), "report", str(TIME_LIMIT), *trial.command],
            cwd=trial.folder,
            env={**os.environ, **trial.environment},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
        trial.output, trial.errors = result.stdout, result.stderr
        if result.returncode:
            failure = "too slow" if result.returncode == 128 + signal.SIGALRM else "failed"
            trial.fail(failure, f"{shlex.join(trial.command)} ended with status {result.returncode}\n{result.stderr}")
            return
        seconds, peak_bytes = map(float, (trial.folder / "report").read_text(encoding="ascii").split())
        trial.times.append(seconds)
        trial.peak_bytes = min(trial.peak_bytes, peak_bytes)

    def check(self, trial: Trial, expected: str, tolerance: float) -> None:
        if not trial.failure and not agree(trial.output, expected, tolerance):
            trial.fail("wrong", f"printed  {trial.output[:200]!r}\nexpected {expected[:200]!r}")

    def race(self, trials: Sequence[Trial], checked: bool = True) -> None:
        """Runs the trials in turn, so that a disturbance meets them all. The first to succeed is taken as right."""
        expected = None
        for _ in range(self.runs):
            for trial in trials:
                if trial.failure or sum(trial.times) >= ENOUGH_SECONDS:
                    continue
                self.run(trial)
                if expected is None and not trial.failure:
                    expected = trial.output
                if checked and expected is not None:
                    self.check(trial, expected, self.tolerance)

"""Compiles and runs cases, compares what they print with the oracle, and narrows a failure down to single cases."""

import itertools
import re
import shlex
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from suite import execute

from .program import Case, files

MOST_VALUES_SHOWN = 6


@dataclass(frozen=True)
class Failure:
    cases: Sequence[Case]
    problem: str


def ending(step: str, status: int, output: str) -> str:
    message = re.search(r"(?i).*(error|signal|no result).*", output)
    return f"{step} ended with status {status}" + (f": {message[0].strip()[:200]}" if message else "")


def difference(case: Case, got: list[str]) -> str:
    expected = [str(value) for value in case.expected]
    for at, (wanted, seen) in enumerate(itertools.zip_longest(expected, got)):
        if wanted != seen:
            shown = slice(at, at + MOST_VALUES_SHOWN)
            return f"wrong from value {at + 1}: expected [{' '.join(expected[shown])}], got [{' '.join(got[shown])}]"
    return ""


@dataclass(frozen=True)
class Judge:
    compiler: list[str]
    apart: bool  # whether the library is a file of its own

    def write(self, cases: Sequence[Case], folder: Path) -> list[str]:
        """Returns the command that compiles the files."""
        texts = files(cases, self.apart)
        for name, text in texts.items():
            (folder / name).write_text(text)
        return [*self.compiler, *texts, "-o", "stress"]

    def try_together(self, cases: Sequence[Case]) -> list[Failure]:
        with tempfile.TemporaryDirectory() as folder:
            for step, command in ("the compiler", self.write(cases, Path(folder))), ("the program", ["./stress"]):
                status, output = execute(command, folder)
                if status:
                    return [Failure(cases, ending(step, status, output))]
        blocks = {words[0]: words[1:] for words in map(str.split, output.split("case")[1:]) if words}
        problems = [(case, difference(case, blocks.get(str(case.number), []))) for case in cases]
        return [Failure([case], problem) for case, problem in problems if problem]

    def failures(self, cases: Sequence[Case]) -> list[Failure]:
        """A program that fails as a whole is halved, for as long as a half fails too."""
        found = self.try_together(cases)
        if not found or len(found[0].cases) == 1:
            return found
        middle = len(cases) // 2
        return self.failures(cases[:middle]) + self.failures(cases[middle:]) or found

    def keep(self, failure: Failure, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "command").write_text(shlex.join(self.write(failure.cases, folder)) + "\n")
        (folder / "expected").write_text(
            "".join(f"case {case.number}\n{' '.join(map(str, case.expected))}\n" for case in failure.cases))

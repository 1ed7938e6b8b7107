"""Seeks each witness, the example of a conflict that --explain gives, among the accesses of a `plan` case."""

import json
import re
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from suite import execute

from .judge import Failure, Judge, ending
from .plans import PlanCase, Run, valid_runs
from .program import Case
from .values import Shape

SIZES, OFFSETS = range(12), range(-11, 12)  # tried for an argument that a witness leaves open
WITNESS = re.compile(r"(?P<values>for [^;]*?)?a\((?P<lost>[-\d,]+)\) (?P<verb>is|may be) overwritten before "
                     r"(?:a\((?P<reader>[-\d,]+)\) reads it|it is read)")

# What is counted besides the rungs, and the words of a reason that show it.
VARIANTS = {
    "witness with a reader": r"is overwritten before a",
    "witness with no reader": r"overwritten before it is read",
    "uncertain witness": r"may be overwritten",
    "test of values": r"^if (?!what|the strides|a is re)",
    "test of addresses": r"lies apart",
    "test of strides": r"strides are equal",
    "test of reallocation": r"is reallocated",
    "mirrored swap": r"mirrored",
    "transposed swap": r"transposed",
    "window of fixed length": r"stores wait \d",
    "window of run-time length": r"wait for a distance",
    "window of an inner loop": r"inner loop wait",
    "window with a saved edge": r"from further back",
}


def subscripts(text: str) -> Shape:
    return tuple(map(int, text.split(",")))


def shows(run: Run, witness: re.Match[str], reads_anything: bool) -> bool:
    """Is the lost element written, and read for the new value of another?"""
    lost = subscripts(witness["lost"])
    readers = [subscripts(witness["reader"])] if witness["reader"] else list(run.reads)
    return lost in run.reads and any(
        reader != lost and reader in run.reads and (reads_anything or lost in run.reads[reader]) for reader in readers)


def is_real(case: PlanCase, rung: str, witness: re.Match[str]) -> bool:
    """It must hold for the values that it names, with every access in bounds. New storage overwrites nothing."""
    given = {name: [int(value)] for name, value in re.findall(r"\b([nk]) = (-?\d+)", witness["values"] or "")}
    runs = valid_runs(case.run, given.get("n", SIZES), given.get("k", OFFSETS))
    reads_anything = witness["verb"] == "may be" and "v(" in case.statement
    return any(run.conforms and shows(run, witness, reads_anything) and (rung == "resize" or not run.reallocates)
               for _, run in runs)


def check_case(judge: Judge, case: PlanCase, seen: Counter[str]) -> list[Failure]:
    with tempfile.TemporaryDirectory() as folder:
        command = Judge(judge.compiler, apart=False).write([case], Path(folder))
        status, output = execute([*command, "--explain=json", "-fsyntax-only"], folder)
    if status:
        return [Failure([case], ending("--explain", status, output))]
    plans = {(report["rung"], report["reason"]) for report in json.loads(output)["statements"]}
    for rung, reason in plans:
        seen.update([rung, *(name for name, words in VARIANTS.items() if re.search(words, reason))])
    return [Failure([case], f"false witness for {case.statement}: {reason}") for rung, reason in sorted(plans)
            if not all(is_real(case, rung, witness) for witness in WITNESS.finditer(reason))]


def false_witnesses(judge: Judge, cases: Sequence[Case], seen: Counter[str]) -> list[Failure]:
    """Counts the rungs and variants in `seen`."""
    return [failure for case in cases if isinstance(case, PlanCase) for failure in check_case(judge, case, seen)]

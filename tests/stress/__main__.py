"""Tests a Fortran compiler on random array programs, one for each seed."""

import argparse
import os
import random
import re
import shlex
import shutil
import sys
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from .judge import Failure, Judge
from .limits import LimitGenerator
from .modes import ENVIRONMENT, flags_for
from .objects import Library, ObjectGenerator
from .overlap import kinds as overlap
from .overlap.generator import OverlapGenerator
from .pipeline import generator as pipeline
from .plans import PlanGenerator
from .program import Case
from .steps import StepGenerator
from .values import Invalid
from .witnesses import false_witnesses

FAMILIES = {"overlap": overlap.KINDS, "pipeline": pipeline.KINDS, "plan": ("plan",), "limits": ("limits",),
            "steps": ("steps",), "objects": ("objects",)}
KINDS = [kind for family in FAMILIES.values() for kind in family]


def draw_case(rng: random.Random, kind: str, seed: int, number: int) -> Case:
    if kind in overlap.KINDS:
        return OverlapGenerator(rng, kind).case(number)
    if kind in pipeline.KINDS:
        return pipeline.PipelineGenerator(rng, kind).case(number)
    if kind == "objects":
        return ObjectGenerator(rng, Library(random.Random(seed))).case(number)
    if kind == "steps":
        return StepGenerator(rng).case(number)
    return PlanGenerator(rng).case(number) if kind == "plan" else LimitGenerator(rng).case(number)


def make_case(seed: int, number: int, kinds: Sequence[str]) -> Case:
    rng = random.Random(f"{seed}/{number}")
    choice = rng.choice(kinds)
    kind = rng.choice(FAMILIES.get(choice, [choice]))
    while True:
        try:
            return draw_case(rng, kind, seed, number)
        except Invalid:
            pass


def seed_range(text: str) -> range:
    match = re.fullmatch(r"(\d+)(?:-(\d+))?", text)
    seeds = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
    if not seeds:
        raise argparse.ArgumentTypeError("must be N, or A-B with A <= B")
    return seeds


def kind_list(text: str) -> list[str]:
    if unknown := set(text.split(",")) - {*FAMILIES, *KINDS}:
        raise argparse.ArgumentTypeError(f"unknown: {', '.join(sorted(unknown))}")
    return text.split(",")


def compiler_command(text: str) -> list[str]:
    """The compiler runs in another folder, so its path is made absolute."""
    name, *flags = shlex.split(text) or [""]
    if not (path := shutil.which(name)):
        raise argparse.ArgumentTypeError(f"no such compiler: '{name}'")
    return [os.path.abspath(path), *flags]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m stress", description=__doc__)
    parser.add_argument("--fc", required=True, type=compiler_command, help="the compiler and its flags")
    parser.add_argument("--seeds", type=seed_range, default="1-10", metavar="A-B")
    parser.add_argument("--cases", type=int, default=20, metavar="N", help="in the program of each seed")
    parser.add_argument("--kinds", type=kind_list, default="overlap,overlap,pipeline,plan,limits,steps,objects",
                        help=f"families ({', '.join(FAMILIES)}) or single kinds ({', '.join(KINDS)}), with commas")
    parser.add_argument("--vary", action="store_true", help="give situ other flags for each seed")
    parser.add_argument("--witnesses", action="store_true", help="check the examples in situ's --explain=json")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="save each failing case there")
    parser.add_argument("--jobs", "-j", type=int, default=len(os.sched_getaffinity(0)))
    return parser.parse_args()


def describe(seed: int, judge: Judge, failure: Failure) -> str:
    numbers = ",".join(str(case.number) for case in failure.cases)
    kinds = ",".join(case.kind for case in failure.cases)
    return f"seed {seed} case {numbers} [{kinds}] {shlex.join(judge.compiler[1:])}: {failure.problem}"


def check_seed(arguments: argparse.Namespace, seed: int) -> tuple[list[str], Counter[str]]:
    """A line for each failure, and the kinds of plan that were met."""
    cases = [make_case(seed, number, arguments.kinds) for number in range(1, arguments.cases + 1)]
    judge = Judge(arguments.fc + (flags_for(seed) if arguments.vary else []), apart=seed % 3 == 0)
    seen: Counter[str] = Counter()
    failures = judge.failures(cases) + (false_witnesses(judge, cases, seen) if arguments.witnesses else [])
    if arguments.keep:
        for failure in failures:
            judge.keep(failure, arguments.keep / f"seed{seed}_case{failure.cases[0].number}")
    return [describe(seed, judge, failure) for failure in failures], seen


def main() -> int:
    arguments = parse_arguments()
    os.environ.update(ENVIRONMENT)
    failed = 0
    plans: Counter[str] = Counter()
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for lines, seen in pool.map(partial(check_seed, arguments), arguments.seeds):
            failed += len(lines)
            plans += seen
            print("".join(line + "\n" for line in lines), end="", flush=True)
    if plans:
        print("plans:", ", ".join(f"{count} {name}" for name, count in sorted(plans.items())))
    print(f"{len(arguments.seeds) * arguments.cases} cases, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())

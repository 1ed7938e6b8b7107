#!/usr/bin/env python3
"""Runs the conformance suite on any Fortran compiler, and prints a table by feature."""

import argparse
import os
import shlex
import shutil
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import suite

SUITE = suite.TESTS / "conformance"


def feature_of(source: Path) -> str:
    return source.relative_to(SUITE).parts[0]


def print_table(sources: list[Path], failed: list[Path]) -> None:
    totals, failures = Counter(map(feature_of, sources)), Counter(map(feature_of, failed))
    width = max(map(len, ["feature", *totals]))
    print(f"{'feature':{width}}  passed  failed")
    for feature, total in totals.items():
        print(f"{feature:{width}}  {total - failures[feature]:6}  {failures[feature]:6}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fc", required=True, help="the compiler and its flags")
    name, *flags = shlex.split(parser.parse_args().fc) or [""]
    program = shutil.which(name)
    if not program:
        parser.error(f"cannot find the compiler '{name}'")
    compiler = [os.path.abspath(program), *flags]

    sources = suite.fortran_files(SUITE)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        reasons = list(pool.map(lambda source: suite.run_program(source, compiler), sources))
    failed = {source: reason for source, reason in zip(sources, reasons) if reason}
    for source, reason in failed.items():
        print(f"{source.relative_to(SUITE)}: {reason.splitlines()[0]}")
    print_table(sources, list(failed))
    print(f"{len(sources) - len(failed)} passed, {len(failed)} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())

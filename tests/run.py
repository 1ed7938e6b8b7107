#!/usr/bin/env python3
"""Runs situ's tests; docs/testing.md describes their kinds."""

import argparse
import os
import subprocess
import sys
import textwrap
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import suite
from suite import TESTS

CONFORMANCE_MODES = ["-O0", "-O3 -march=native", "-O1 -ftemporaries=always"]
# A sanitizer's usual status, 1, would pass for an orderly error. 70 is that of an internal error.
SANITIZER_OPTIONS = {"ASAN_OPTIONS": "exitcode=70:allocator_may_return_null=1", "UBSAN_OPTIONS": "exitcode=70"}
MOST_LINES_SHOWN = 40


class Test(NamedTuple):
    path: Path
    run: Callable[[], str]
    mode: str = ""


def newest_llvm_config() -> str:
    versions = sorted(Path("/usr/bin").glob("llvm-config-*"), key=lambda path: (len(path.name), path.name))
    return str(versions[-1]) if versions else "llvm-config"


def find_tests(build: Path, llvm_config: str, modes: list[str]) -> Iterator[Test]:
    situ = build / "bin" / "situ"
    tools = subprocess.check_output([llvm_config, "--bindir"], text=True).strip()
    for path in sorted(TESTS.glob("unit/*_test.c")):
        yield Test(path, partial(suite.run_steps, [str(build / "tests" / "unit" / path.stem)]))
    for path in suite.fortran_files(TESTS / "errors"):
        yield Test(path, partial(suite.run_invalid_program, path, [str(situ)]))
    for path in sorted([*TESTS.rglob("*"), *(TESTS.parent / "examples").rglob("*")]):
        if path.is_file() and path.suffix not in (".py", ".pyc") and suite.run_lines(path):
            yield Test(path, partial(suite.run_script, path, situ, tools))
    for path in suite.fortran_files(TESTS / "conformance"):
        for mode in modes:
            yield Test(path, partial(suite.run_program, path, [str(situ), "--verify-each", *mode.split()]), mode)


def run_test(test: Test) -> str:
    return test.run()


def report(test: Test, failure: str) -> None:
    print(f"FAILED {test.path.relative_to(TESTS.parent)} {test.mode}".rstrip())
    lines = failure.strip().splitlines()
    if len(lines) > MOST_LINES_SHOWN:
        lines[MOST_LINES_SHOWN - 1:-1] = ["..."]
    print(textwrap.indent("\n".join(lines), "    "), flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filters", nargs="*", help="run only the tests whose path holds one of these")
    parser.add_argument("--build", type=Path, default=TESTS.parent / "build", help="the build folder")
    parser.add_argument("--llvm-config", default=newest_llvm_config(), help="finds FileCheck")
    parser.add_argument("--mode", action="append", help="flags for the conformance programs: --mode=-O0")
    parser.add_argument("--jobs", "-j", type=int, default=len(os.sched_getaffinity(0)))
    arguments = parser.parse_args()

    os.environ["SITU_VERIFY"] = "1"  # turns on the verifier of LLVM
    for name, options in SANITIZER_OPTIONS.items():
        os.environ.setdefault(name, options)
    tests = [
        test
        for test in find_tests(arguments.build.resolve(), arguments.llvm_config, arguments.mode or CONFORMANCE_MODES)
        if any(part in str(test.path.relative_to(TESTS.parent)) for part in arguments.filters or [""])
    ]
    failed = 0
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for test, failure in zip(tests, pool.map(run_test, tests)):
            if failure:
                failed += 1
                report(test, failure)
    print(f"{len(tests) - failed} passed, {failed} failed")
    return 1 if failed or not tests else 0


if __name__ == "__main__":
    sys.exit(main())

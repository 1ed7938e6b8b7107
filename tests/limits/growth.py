#!/usr/bin/env python3
"""Prints how much more time and memory a compiler needs for ten times the input, as the table in docs/limits.md."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

LARGE = Path(__file__).with_name("large.py")
LEVELS = ["-O0", "-O2"]

# What grows, its shape in large.py, and the smaller count.
ROWS = [
    ("Scalar statements in a procedure", "scalar-statements", 1000),
    ("Array statements in a procedure", "array-statements", 50),
    ("Procedures in a module", "procedures", 30),
    ("Modules in a chain", "distant-names", 500),
    ("Elements in a constructor", "constant-elements", 30000),
    ("Terms in an expression", "scalar-terms", 2000),
]


def measure(compiler: Path, level: str, shape: str, count: int, runs: int) -> tuple[float, float]:
    """The mean user time and peak resident memory."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "large.f90").write_bytes(subprocess.check_output([LARGE, shape, str(count)]))
        seconds = kilobytes = 0.0
        for _ in range(runs):
            process = subprocess.Popen([str(compiler), level, "-c", "large.f90"], cwd=folder)
            _, status, usage = os.wait4(process.pid, 0)
            if status:
                sys.exit(f"{shape} {count} failed at {level}")
            seconds += usage.ru_utime
            kilobytes += usage.ru_maxrss
    return seconds / runs, kilobytes / runs


def ratios(compiler: Path, level: str, shape: str, count: int) -> list[str]:
    """What the smallest program needs is subtracted, since the cost of starting would hide the growth."""
    least = measure(compiler, level, shape, 2, runs=10)
    small = measure(compiler, level, shape, count, runs=5)
    large = measure(compiler, level, shape, 10 * count, runs=1)
    return [f"{(most - base) / (some - base):.0f}" for base, some, most in zip(least, small, large)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compiler", type=Path)
    compiler = parser.parse_args().compiler.resolve()
    headings = [f"{what} at `{level}`" for level in LEVELS for what in ("Time", "Memory")]
    print("| What grows | From |", " | ".join(headings), "|")
    print("|---" * (2 + len(headings)) + "|")
    for title, shape, count in ROWS:
        cells = [cell for level in LEVELS for cell in ratios(compiler, level, shape, count)]
        print(f"| {title} | {count:,} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()

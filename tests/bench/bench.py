#!/usr/bin/env python3
"""Compares situ with its peers, and its policies for temporaries with each other. See docs/benchmarks.md."""

import argparse
import json
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import chart
from harness import HERE, PROCESSORS, Compiler, Harness, progress
from measurements import measure_compiling, measure_rungs, measure_speed, measure_threads, measure_tuned
from tables import Table

OF_PROGRAMS = {
    "speed": measure_speed,
    "tuned": measure_tuned,
    "threads": measure_threads,
    "compiling": measure_compiling,
}
MEASUREMENTS = [*OF_PROGRAMS, "rungs"]
NEEDING_PEERS = {"tuned", "compiling"}
# The folders of the project's programs. Only the first is measured in every way.
GROUPS = {"programs": set(OF_PROGRAMS), "kernels": {"speed"}, "frontier": {"speed", "tuned", "threads"}}
CHARTED = ("speed", "memory", "copied")


def compiler(text: str) -> Compiler:
    """Named by its file and its major version. Builds run in other folders, so the path becomes absolute."""
    program, *flags = [text] if shutil.which(text) else shlex.split(text) or [""]
    path = shutil.which(program)
    if not path:
        raise argparse.ArgumentTypeError(f"no compiler '{program}'")
    version = subprocess.run([path, "-dumpversion"], capture_output=True, text=True, check=False).stdout
    major = re.match(r"\d+", version)
    name = re.sub(r"-\d+$", "", Path(path).name)
    return Compiler(" ".join([name, *([major[0]] if major else []), *flags]), [os.path.abspath(path), *flags])


def installed_peers() -> list[Compiler]:
    """The newest gfortran and the newest flang on the PATH."""
    files = [path.name for folder in os.get_exec_path() for path in Path(folder).glob("*f*")]
    peers = []
    for family in ("gfortran", "flang"):
        names = {name for name in files if re.fullmatch(rf"{family}(-\d+)?", name) and shutil.which(name)}
        found = sorted(map(compiler, sorted(names)), key=lambda peer: (len(peer.name), peer.name))
        peers += found[-1:]
    return peers


def programs_in(group: str) -> list[Path]:
    return sorted(path for path in (HERE / group).glob("*.f90") if not path.stem.endswith("_loops"))


def source_files(text: str) -> list[Path]:
    if text in GROUPS:
        return programs_in(text)
    for path in (*(HERE / group / f"{text}.f90" for group in GROUPS), Path(text)):
        if path.is_file():
            return [path.resolve()]
    raise argparse.ArgumentTypeError(f"'{text}' is neither a file nor one of the project's programs")


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    build = HERE.parent.parent / "build"
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("programs", nargs="*", type=source_files, help=f"files, or programs or folders of {', '.join(GROUPS)}")
    add("--measure", action="append", choices=[*MEASUREMENTS, "all"], help="repeatable (default: all but tuned)")
    add("--situ", type=compiler, default=str(build / "bin/situ"), help="the compiler under test")
    add("--peer", action="append", type=compiler, help="repeatable (default: the newest gfortran and flang installed)")
    add("--no-peers", action="store_true", help="compare only situ's own policies")
    add("--flags", type=shlex.split, default="-O3 -march=native", help="for every compiler, as --flags='%(default)s'")
    add("--arguments", type=shlex.split, default="", help="for every program; the project's take a size")
    add("--runs", type=positive, default=3, help="the most times that a command is timed (default: %(default)s)")
    add("--tolerance", type=float, default=1e-8, help="relative, for printed numbers (default: %(default)s)")
    add("--largest", type=positive, default=1 << 24, help="the most elements for the rungs (default: %(default)s)")
    add("--output", type=Path, default=build / "bench", help="the folder for results.json and chart.svg")
    arguments = parser.parse_args()

    arguments.peer = [] if arguments.no_peers else arguments.peer or installed_peers()
    asked = set(arguments.measure or [])
    if asked & NEEDING_PEERS and not arguments.peer:
        parser.error("that measurement needs a peer: name one with --peer")
    if not asked:
        asked = {"speed", "threads", "compiling", *([] if arguments.programs else ["rungs"])}
    possible = [name for name in MEASUREMENTS if arguments.peer or name not in NEEDING_PEERS]
    arguments.measure = [name for name in possible if asked & {name, "all"}]
    arguments.programs = [path for paths in arguments.programs for path in paths]
    for names in ([path.stem for path in arguments.programs], [peer.name for peer in arguments.peer]):
        if len(set(names)) < len(names):
            parser.error(f"these names must differ: {', '.join(names)}")
    return arguments


def describe_setting(harness: Harness) -> dict[str, object]:
    processor = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(encoding="utf-8"), re.MULTILINE)
    return {
        "processor": processor[1] if processor else platform.machine(),
        "processors": PROCESSORS,
        "peers": [peer.name for peer in harness.peers],
        "flags": harness.flags,
        "arguments": harness.arguments,
    }


def write_files(folder: Path, harness: Harness, tables: list[Table]) -> None:
    results = describe_setting(harness) | {"tables": {table.key: table.as_json() for table in tables}}
    files = {"results.json": json.dumps(results, indent=2) + "\n"}
    if charted := [table for table in tables if table.key in CHARTED]:
        files["chart.svg"] = chart.draw(charted)
    for name, contents in files.items():
        (folder / name).write_text(contents, encoding="utf-8")
        progress(f"wrote {folder / name}")


def measure_programs(harness: Harness, measurement: str, sources: list[Path]) -> list[Table]:
    """With no sources, each group has tables of its own, and so its own means."""
    first, *others = GROUPS
    tables = OF_PROGRAMS[measurement](harness, sources or programs_in(first))
    for group in others if not sources else ():
        if measurement in GROUPS[group]:
            tables += [replace(table, key=f"{group} {table.key}", title=f"{table.title}: {group}")
                       for table in OF_PROGRAMS[measurement](harness, programs_in(group))]
    return tables


def main() -> int:
    arguments = parse_arguments()
    arguments.output.mkdir(parents=True, exist_ok=True)
    tables: list[Table] = []
    with tempfile.TemporaryDirectory() as workspace:
        harness = Harness(
            situ=arguments.situ,
            peers=arguments.peer,
            flags=arguments.flags,
            arguments=arguments.arguments,
            runs=arguments.runs,
            tolerance=arguments.tolerance,
            workspace=Path(workspace),
        )
        for name in arguments.measure:
            if name in OF_PROGRAMS:
                tables += measure_programs(harness, name, arguments.programs)
            else:
                tables += measure_rungs(harness, arguments.largest)
    print("\n\n".join(table.as_text() for table in tables), flush=True)
    write_files(arguments.output, harness, tables)
    return 1 if any(trial.failure for trial in harness.own_trials) else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"bench: {error}")
    except KeyboardInterrupt:
        sys.exit(130)

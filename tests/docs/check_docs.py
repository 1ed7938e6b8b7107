#!/usr/bin/env python3
"""Holds the manual against the product.

In a `console` block, each line that starts with `$ ` is run in a copy of examples/, and must print the lines below it.
In any block of commands, each `make` goal must exist. Each relative link must lead to a file.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def blocks(text: str, language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def session_faults(session: str, compiler: Path) -> Iterator[str]:
    environment = {**os.environ, "PATH": f"{compiler.parent}:{os.environ['PATH']}"}
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "examples", folder, dirs_exist_ok=True)
        for step in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
            command, _, expected = step.partition("\n")
            printed = subprocess.run(["bash", "-c", command], cwd=folder, env=environment, text=True, check=False,
                                     stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
            if printed != expected:
                yield f"`{command}` prints:\n{printed}"


def goal_faults(text: str) -> Iterator[str]:
    goals = set(re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE))
    commands = "\n".join([*blocks(text, "sh"), *re.findall(r"`(make [^`]*)`", text)])
    for named in re.findall(r"^make((?: [a-z-]+)+)", commands, re.MULTILINE):
        yield from (f"`make {goal}` does not exist" for goal in named.split() if goal not in goals)


def link_faults(page: Path, text: str) -> Iterator[str]:
    for target in re.findall(r"\]\(([\w./-]+)[#)]", text):
        if not (page.parent / target).exists():
            yield f"the link to {target} leads nowhere"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compiler", type=Path)
    compiler = parser.parse_args().compiler.resolve()
    fault_count = session_count = 0
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        text = page.read_text()
        sessions = blocks(text, "console")
        faults = [*goal_faults(text), *link_faults(page, text)]
        faults += [fault for session in sessions for fault in session_faults(session, compiler)]
        for fault in faults:
            print(f"{page.relative_to(ROOT)}: {fault}")
        fault_count += len(faults)
        session_count += len(sessions)
    return 1 if fault_count or not session_count else 0


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Checks the sources against the table of folders in docs/architecture.md.

A file may include only its own folder, the folders that its row names, and what those may include. With a build
folder, the same goes for the functions that each object calls, so no circle of calls crosses folders."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def read_table() -> dict[str, set[str]]:
    """Each folder, and all that it may use."""
    rows = re.findall(r"^\| `([\w/]+/)` \|([^|]*)\|", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)
    allowed: dict[str, set[str]] = {}
    for folder, below in rows:
        named = list(allowed) if "all" in below.split() else re.findall(r"`([\w/]+/)`", below)
        allowed[folder] = {folder}.union(*(allowed[name] for name in named))
    return allowed


def folder_of(path: str, allowed: dict[str, set[str]]) -> str:
    return max((folder for folder in allowed if path.startswith(folder)), key=len, default="")


def included(source: Path) -> list[tuple[str, str]]:
    text = source.read_text()
    own = [(f"includes {path}", path) for path in re.findall(r'^#include "(.*)"', text, re.MULTILINE)]
    return own + [("includes llvm-c", "lower/")] * ("#include <llvm-c/" in text)


def called(build: Path, sources: list[str]) -> dict[str, list[tuple[str, str]]]:
    objects = {str(build / Path(source).with_suffix(".o")): source for source in sources if source.endswith(".c")}
    listing = subprocess.check_output(["nm", "-gA", "-fposix", *filter(lambda o: Path(o).exists(), objects)], text=True)
    symbols = [(objects[path], name, kind) for path, name, kind in re.findall(r"^(.*): (\S+) (\w)", listing, re.M)]
    homes = {name: source for source, name, kind in symbols if kind != "U"}
    calls: dict[str, list[tuple[str, str]]] = {}
    for source, name, kind in symbols:
        if kind == "U" and name in homes:
            calls.setdefault(source, []).append((f"calls {name} of {homes[name]}", homes[name]))
    return calls


def main() -> int:
    allowed = read_table()
    tops = sorted({folder.split("/")[0] for folder in allowed})
    sources = [str(path.relative_to(ROOT)) for top in tops for path in sorted((ROOT / top).rglob("*.*"))]
    calls = called(Path(sys.argv[1]), sources) if sys.argv[1:] else {}
    faults = []
    for source in sources:
        folder = folder_of(source, allowed)
        if not folder:
            faults.append(f"{source} is in no folder of the table")
            continue
        uses = included(ROOT / source) + calls.get(source, [])
        faults += [f"{source} {use}" for use, path in uses if folder_of(path, allowed) not in allowed[folder]]
    for fault in faults:
        print(fault)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())

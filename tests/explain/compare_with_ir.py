"""Hold --explain against the final IR: each reports the array temporaries that the other has, line by line."""

import json
import re
import subprocess
import sys

MODES = (["-O0"], ["-O2"], ["-O0", "-ftemporaries=always"])
Temporaries = set[tuple[int, str]]


def compiler_output(command: list[str]) -> str:
    return subprocess.run([*command, "--emit=ir", "-o", "/dev/null"], check=True, capture_output=True, text=True).stdout


def in_ir(text: str) -> Temporaries:
    found, line = set(), 0
    for row in text.splitlines():
        if place := re.match(r'\s*at (?:"[^"]*":)?(\d+):\d+', row):
            line = int(place[1])
        elif operation := re.match(r'\s*%\S+ = \w+(?: [a-z_]+)* temporary\b(?:.* name="([^"]*)")?.*: ref<[1-9]', row):
            found.add((line, operation[1] or "an intermediate value"))
    return found


def explained(text: str) -> Temporaries:
    statements = json.loads(text)["statements"]
    return {(statement["line"], storage["holds"]) for statement in statements for storage in statement["storage"]}


def main() -> int:
    situ, *sources = sys.argv[1:]
    faults = 0
    for source in sources:
        for mode in MODES:
            real = in_ir(compiler_output([situ, *mode, source, "--print-after=buffers"]))
            reported = explained(compiler_output([situ, *mode, source, "--explain=json"]))
            if not real or real != reported:
                print(f"{source} {mode}: unreported {real - reported}, invented {reported - real}")
                faults += 1
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

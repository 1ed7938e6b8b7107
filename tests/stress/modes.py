"""The flags that --vary gives situ: the seed picks one set."""

import re

from suite import TESTS

PIPELINE = TESTS.parent / "ir" / "passes" / "passes.def"
LEVELS = ["-O3 -march=native", "-O0", "-O2", "-O2 -fparallel", "-O3 -fparallel", "-O2 -fcheck=all",
          "-O1 -ftemporaries=overlap"]

# So that even these small arrays get threads under -fparallel, and tiles in time loops.
ENVIRONMENT = {"SITU_PARALLEL_THRESHOLD": "1", "OMP_NUM_THREADS": "3", "SITU_WAVE_COLUMNS": "2"}


def optional_passes() -> list[str]:
    rows = re.findall(r'^\w+_PASS\("(.*)", \w+, \d, (\w+)', PIPELINE.read_text(), re.MULTILINE)
    return sorted({name for name, condition in rows if condition != "RUN_ALWAYS"})


def flags_for(seed: int) -> list[str]:
    """Odd seeds go through the levels, and even seeds leave out each pass in turn."""
    modes = LEVELS if seed % 2 else [f"-O2 -fno-{name}" for name in optional_passes()]
    return ["--verify-each", *modes[seed // 2 % len(modes)].split()]

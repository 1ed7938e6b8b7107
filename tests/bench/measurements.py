"""What can be measured. Each function gives tables; in those of ratios, more than 1 is in situ's favour."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from harness import HERE, PROCESSORS, Compiler, Harness, Trial, progress
from tables import MEBIBYTE, Cell, Table, least, ratio

POLICIES = ("always", "overlap", "minimal")
TOTAL_BYTES = re.compile(r"^total: \d+ temporaries, (\d+) bytes", re.MULTILINE)

# Much of a peer's cost for temporaries is page faults, which these settings of glibc's malloc avoid.
KEEP_PAGES = {"MALLOC_TRIM_THRESHOLD_": "4000000000", "MALLOC_MMAP_THRESHOLD_": "4000000000"}


def each(measurement: str, sources: Sequence[Path]) -> Iterator[tuple[str, Path]]:
    for number, source in enumerate(sources, 1):
        progress(f"[{measurement} {number}/{len(sources)}] {source.stem}")
        yield source.stem, source


def seconds(trial: Trial) -> Cell:
    return trial.failure or trial.seconds


def under_policy(harness: Harness, source: Path, policy: str, *flags: str) -> Trial:
    return harness.program(f"{source.stem}, {policy}", harness.situ, [f"-ftemporaries={policy}", *flags], source)


def under_peers(harness: Harness, source: Path, *flags: str) -> list[Trial]:
    return [harness.program(f"{source.stem}, {peer.name}", peer, flags, source) for peer in harness.peers]


def temporary_mebibytes(trial: Trial) -> Cell:
    total = TOTAL_BYTES.search(trial.errors)
    return trial.failure or (int(total[1]) / MEBIBYTE if total else 0.0)


def measure_speed(harness: Harness, sources: Sequence[Path]) -> list[Table]:
    baseline = "the faster peer" if harness.peers else "always copying"
    times = Table("seconds", "Seconds", decimals=3)
    speed = Table("speed", f"Speed, relative to {baseline}", holds_ratios=True)
    memory = Table("memory", "Peak memory, MiB", decimals=1)
    copied = Table("copied", "Copied to temporaries, MiB", decimals=0)
    for name, source in each("speed", sources):
        peers = dict(zip((peer.name for peer in harness.peers), under_peers(harness, source)))
        trials = peers | {policy: under_policy(harness, source, policy) for policy in POLICIES}
        counted = {policy: under_policy(harness, source, policy, "-fstats") for policy in POLICIES}
        harness.build()
        harness.run_together(counted.values())
        harness.race(list(trials.values()))
        best = least([seconds(trial) for trial in peers.values() or [trials["always"]]])
        times.rows[name] = {column: seconds(trial) for column, trial in trials.items()}
        speed.rows[name] = {column: ratio(best, seconds(trial)) for column, trial in trials.items()}
        memory.rows[name] = {column: trial.failure or trial.peak_bytes / MEBIBYTE for column, trial in trials.items()}
        copied.rows[name] = {policy: temporary_mebibytes(trial) for policy, trial in counted.items()}
    return [times, speed, memory, copied]


def measure_tuned(harness: Harness, sources: Sequence[Path]) -> list[Table]:
    """NAME_loops.f90, if there is one, is the same job in hand-tuned loops."""
    table = Table("tuned", "Speed, relative to the peers at their best", holds_ratios=True)
    for name, source in each("tuned", sources):
        twin = source.with_stem(f"{name}_loops")
        tuned = under_peers(harness, source) + under_peers(harness, source, "-Ofast")
        for trial in tuned:
            trial.environment = KEEP_PAGES
            trial.command = ["prlimit", "--stack=unlimited", *trial.command]
        own = under_policy(harness, source, "minimal")
        loops = [*under_peers(harness, twin), under_policy(harness, twin, "minimal")] if twin.exists() else []
        harness.build()
        harness.race([*tuned, own, *loops])
        table.rows[name] = {"tuned flags": ratio(least(list(map(seconds, tuned))), seconds(own))}
        if loops:
            expert = least(list(map(seconds, loops[:-1])))
            table.rows[name]["hand loops"] = ratio(expert, seconds(own))
            table.rows[name]["loops in both"] = ratio(expert, seconds(loops[-1]))
    return [table]


def measure_threads(harness: Harness, sources: Sequence[Path]) -> list[Table]:
    table = Table("threads", "Speed with -fparallel, relative to without", holds_ratios=True)
    for name, source in each("threads", sources):
        serial = under_policy(harness, source, "minimal")
        trials = {}
        for count in (1, max(PROCESSORS, 2)):
            trials[count] = under_policy(harness, source, "minimal", "-fparallel")
            trials[count].environment = {"OMP_NUM_THREADS": str(count)}
        harness.build()
        harness.race([serial, *trials.values()])
        for trial in trials.values():
            harness.check(trial, trials[1].output, tolerance=0)
        table.rows[name] = {
            f"{count} thread{'s' * (count > 1)}": ratio(seconds(serial), seconds(trial))
            for count, trial in trials.items()
        }
    return [table]


def measure_compiling(harness: Harness, sources: Sequence[Path]) -> list[Table]:
    def compilation(source: Path, compiler: Compiler, flags: list[str]) -> Trial:
        return harness.compilation(f"{source.stem}, {compiler.name}", compiler, flags, [source])

    table = Table("compiling", "Speed of compiling and linking, relative to each peer", holds_ratios=True)
    for name, source in each("compiling", sources):
        table.rows[name] = {}
        for level, flags in (("-O0", ["-O0"]), ("optimised", harness.flags)):
            own, *others = (compilation(source, compiler, flags) for compiler in (harness.situ, *harness.peers))
            harness.race([own, *others], checked=False)
            for peer, trial in zip(harness.peers, others):
                table.rows[name][f"{peer.name} {level}"] = ratio(seconds(trial), seconds(own))
    return [table]


def measure_rungs(harness: Harness, largest: int) -> list[Table]:
    """The program times itself, and prints a line for each rung: its name, a checksum, and seconds."""
    sources = sorted((HERE / "rungs").glob("*.f90"))
    trials = {
        policy: harness.program(f"rungs, {policy}", harness.situ, [f"-ftemporaries={policy}"], *sources)
        for policy in ("always", "minimal")
    }
    harness.build()
    table = Table("rungs", "Speed of each rung by elements, relative to a plain temporary", holds_ratios=True)
    sizes = [size for size in (4, 16, 256, 4096, 1 << 16, 1 << 20, 1 << 24) if size <= largest]
    for number, size in enumerate(sizes, 1):
        progress(f"[rungs {number}/{len(sizes)}] {size} elements")
        for trial in trials.values():
            trial.command = ["./program", str(size), str(harness.runs)]
            harness.run(trial)
        if any(trial.failure for trial in trials.values()):
            break
        for plain, own in zip(*(trial.output.splitlines() for trial in trials.values())):
            rung, checksum, own_seconds = own.split(",")
            _, expected, plain_seconds = plain.split(",")
            cell = ratio(float(plain_seconds), float(own_seconds)) if checksum == expected else "wrong"
            table.rows.setdefault(rung, {})[str(size)] = cell
    if any("wrong" in row.values() for row in table.rows.values()):
        trials["minimal"].fail("wrong", "a checksum differs from that with a plain temporary")
    return [table]

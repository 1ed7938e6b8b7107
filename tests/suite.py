"""The kinds of test, and how each is run. A test returns why it failed, or nothing if it passed."""

import os
import re
import shlex
import signal
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

TESTS = Path(__file__).resolve().parent
TIME_LIMIT = 180

RUN_LINE = re.compile(r"^\s*(?://|!|#) RUN:(.*)$", re.MULTILINE)
FLAGS_LINE = re.compile(r"^! flags:(.*)$", re.MULTILINE)
EXPECTED_MESSAGE = re.compile(r"! (error|warning): (.*?)\s*(?=! (?:error|warning): |$)")
MESSAGE = re.compile(r"^(?:situ|.*?:(\d+):\d+): (error|warning): (.*)$", re.MULTILINE)

# `not` wants an orderly failure: an internal error (70), a missing command or a signal is not one.
SHELL_PRELUDE = """
set -o pipefail
not() {
    if [ "$1" = --crash ]; then shift; "$@"; [ $? -gt 128 ]; return; fi
    "$@"
    local status=$?
    [ $status -ge 1 ] && [ $status -lt 126 ] && [ $status -ne 70 ]
}
"""


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def execute(command: Sequence[str], folder: str, environment: Mapping[str, str] | None = None) -> tuple[int, str]:
    """The exit status, and both output streams together. At the time limit, the command's children end with it."""
    with subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    ) as process:
        try:
            output = process.communicate(timeout=TIME_LIMIT)[0]
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            return -signal.SIGKILL, f"no result after {TIME_LIMIT} s"
    return process.returncode, output.decode(errors="replace")


def run_steps(*commands: Sequence[str], environment: Mapping[str, str] | None = None) -> str:
    with tempfile.TemporaryDirectory() as folder:
        for command in commands:
            try:
                status, output = execute(command, folder, environment)
            except OSError as error:
                return str(error)
            if status:
                return f"{Path(command[0]).name} ended with status {status}\n{output}"
    return ""


def fortran_files(folder: Path) -> list[Path]:
    return sorted([*folder.rglob("*.[fF]90"), *folder.rglob("*.[fF]")])


def extra_flags(source: Path) -> list[str]:
    return shlex.split(" ".join(FLAGS_LINE.findall(read(source))))


def run_program(source: Path, compiler: Sequence[str]) -> str:
    """A self-checking program passes if it exits with status 0."""
    return run_steps([*compiler, *extra_flags(source), str(source), "-o", "program"], ["./program"])


def run_invalid_program(source: Path, compiler: Sequence[str]) -> str:
    """Each marked line must get its message, and no other line may get an error."""
    expected = [
        (str(number), severity, part)
        for number, line in enumerate(read(source).split("\n"), 1)
        for severity, part in EXPECTED_MESSAGE.findall(line)
    ]
    with tempfile.TemporaryDirectory() as folder:
        status, output = execute([*compiler, *extra_flags(source), "-c", str(source), "-o", "object"], folder)
        left_output = Path(folder, "object").exists()
    messages = MESSAGE.findall(output)
    faulty_lines = {line for line, severity, _ in expected if severity == "error"}
    faults = [
        f"line {line}: missing {severity}: {part}"
        for line, severity, part in expected
        if not any(message[:2] == (line, severity) and part in message[2] for message in messages)
    ]
    faults += [
        f"line {line}: unexpected error: {text}"
        for line, severity, text in messages
        if severity == "error" and line not in faulty_lines
    ]
    if not expected:
        faults.append("no line is marked with '! error:' or '! warning:'")
    if status != (1 if faulty_lines else 0):
        faults.append(f"the compiler ended with status {status}\n{output}")
    if faulty_lines and left_output:
        faults.append("an output file was left behind")
    return "\n".join(faults)


def run_lines(source: Path) -> list[str]:
    """A line that ends with a backslash goes on in the next."""
    return "\n".join(line.strip() for line in RUN_LINE.findall(read(source))).replace("\\\n", " ").splitlines()


def run_script(source: Path, compiler: Path, tools: str) -> str:
    """The RUN lines share one shell, which starts in an empty folder."""
    values = {
        "%situ": shlex.quote(str(compiler)),
        "%root": shlex.quote(str(TESTS.parent)),
        "%s": shlex.quote(str(source)),
        "%S": shlex.quote(str(source.parent)),
        "%t": '"$SCRATCH"/t',
        "%%": "%",
    }
    script = SHELL_PRELUDE + "SCRATCH=$PWD\n"
    for line in run_lines(source):
        command = re.sub("|".join(values), lambda match: values[match[0]], line)
        script += f"{{ {command}\n}} || {{ echo {shlex.quote('failed: ' + line)}; exit 1; }}\n"
    # A test may run make, which must not take itself for a part of the make that runs the tests.
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "MFLAGS"))}
    environment["PATH"] += os.pathsep + tools
    return run_steps(["bash", "-c", script], environment=environment)

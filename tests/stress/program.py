"""Cases, and the Fortran files that hold them."""

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from .values import indent

SUPPORT = Path(__file__).with_name("support.f90")
LINE_WIDTH = 128


@dataclass(frozen=True)
class Case:
    number: int
    kind: str
    library: list[str]  # modules that may be compiled apart, and that other cases may have too
    source: list[str]  # the module caseN_module
    calls: list[str]  # for the main program, where z is zero, though no compiler can know it
    expected: list[int]  # what it prints after "case N"


def module(name: str, uses: Sequence[str], procedures: Iterable[str], declarations: Sequence[str] = ()) -> list[str]:
    return [f"module {name}", *indent([*uses, "implicit none", *declarations]), "contains", *indent(procedures),
            "end module"]


def continued(lines: Iterable[str]) -> str:
    return "".join(" &\n".join(textwrap.wrap(line, LINE_WIDTH, subsequent_indent=" " * 8, break_on_hyphens=False,
                                             break_long_words=False)) + "\n" for line in lines)


def files(cases: Sequence[Case], apart: bool) -> dict[str, str]:
    """The text of each file, in the order in which they must be compiled."""
    library = SUPPORT.read_text() + "".join(dict.fromkeys(continued(case.library) for case in cases))
    main = [f"use case{case.number}_module, only: case{case.number}" for case in cases]
    main += ["implicit none", "integer :: z", "z = command_argument_count()"]
    main += [line for case in cases for line in case.calls]
    program = continued([*(line for case in cases for line in case.source), "program stress", *indent(main), "end"])
    return {"library.f90": library, "stress.f90": program} if apart else {"stress.f90": library + program}

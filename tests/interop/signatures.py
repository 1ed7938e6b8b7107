"""Generates procedures with random signatures, and calls them across compilers in both directions.

Each callee checks what it gets and changes what it may; each caller checks that, and the result."""

import random
import subprocess
import sys
from dataclasses import dataclass

PROCEDURES = 120

TYPES = """
type, bind(c) :: pair; real(4) :: a, b; end type
type, bind(c) :: mixed; integer(4) :: a; real(8) :: b; end type
type, bind(c) :: large; real(8) :: a, b, c; end type
type, bind(c) :: extended; real(10) :: a; end type
type, bind(c) :: quad; real(16) :: a; end type
type, bind(c) :: huge_integer; integer(16) :: a; end type
type, bind(c) :: aligned; integer(4) :: a; real(10) :: b; end type
type named; sequence; character(:), allocatable :: a; integer :: b; character(:), pointer :: c; end type
"""

C_TYPES = """#include <complex.h>
#include <stdint.h>
#include <stdlib.h>
typedef struct { float a, b; } pair;
typedef struct { int32_t a; double b; } mixed;
typedef struct { double a, b, c; } large;
typedef struct { long double a; } extended;
typedef struct { _Float128 a; } quad;
typedef struct { __int128 a; } huge_integer;
typedef struct { int32_t a; long double b; } aligned;
"""


@dataclass
class Kind:
    """Its texts are templates: {x} is the variable, and {n} a small number."""

    type: str
    value: str
    c_type: str = ""
    c_value: str = "{n}"
    differs: str = "{x} /= {value}"
    c_differs: str = "{x} != {value}"
    define: str = "{x} = {value}"
    attributes: str = ""
    actual_type: str = ""

    def text(self, template, x, n, value=None):
        return template.format(x=x, n=n, value=(value or self.value).format(n=n))


def record(name, fields):
    numbers = ", ".join("{n} + " + str(i) for i in range(len(fields)))
    tests = ["{x}." + field + " != {n} + " + str(i) for i, field in enumerate(fields)]
    differs = " .or. ".join(tests).replace("}.", "}%").replace("!=", "/=")
    c_value = f"({name})" + "{{" + numbers + "}}"
    return Kind(f"type({name})", f"{name}({numbers})", name, c_value, differs, " || ".join(tests))


NUMBERS = [
    *(Kind(f"integer({k})", "-{n}", f"int{8 * k}_t", "-{n}") for k in (1, 2, 4, 8)),
    Kind("real(4)", "{n}.5", "float", "{n}.5"),
    Kind("real(8)", "{n}.25", "double", "{n}.25"),
    *[Kind("complex(4)", "({n}, 2)", "float complex", "{n} + 2 * I")] * 2,
    *[Kind("complex(8)", "({n}, 3)", "double complex", "{n} + 3 * I")] * 2,
    Kind("integer(16)", "-{n} * 3_16**41", "__int128", "-{n} * 3 * (__int128)12157665459056928801U"),
    Kind("real(10)", "{n}.1_10", "long double", "{n}.1L"),
    Kind("real(16)", "{n}.1_16", "_Float128", "{n}.1f128"),
    Kind("complex(10)", "({n}.1_10, 4)", "long double complex", "{n}.1L + 4 * I"),
    Kind("complex(16)", "({n}.1_16, 5)", "_Float128 complex", "{n}.1f128 + 5 * I"),
    Kind("logical(1)", "({n} > 40)", "_Bool", "({n} > 40)", "{x} .neqv. {value}"),
    Kind("character", "achar({n} + 32)", "char", "{n} + 32"),
]
RECORDS = [record("pair", "ab"), record("mixed", "ab"), record("large", "abc"),
           record("extended", "a"), record("quad", "a"), record("huge_integer", "a"), record("aligned", "ab")]
STRINGS = [Kind(f"character({k})", f"repeat(achar({{n}} + 33), {k - 1})//'.'") for k in (3, 8, 11, 16, 17, 40)]
TEXT = "repeat('x', mod({n}, 7) + 1)"
SAME_TEXT = "{x} /= {value} .or. len({x}) /= len({value})"
POINTS = "allocate ({x}, source={value})"
INDIRECT = [
    Kind("character(:)", TEXT, attributes=", allocatable", differs=SAME_TEXT),
    Kind("character(:)", TEXT, attributes=", pointer", differs=SAME_TEXT, define=POINTS),
    Kind("integer", "{n}", attributes=", pointer", define=POINTS),
    Kind("real(8)", "{n}.5", attributes=", allocatable"),
]
ONLY_BY_REFERENCE = [
    Kind("character(*)", "achar({n} + 33)//'abcd'", differs=SAME_TEXT, actual_type="character(5)"),
    Kind("character(*)", "achar({n} + 33)//'ab'", attributes=", pointer", differs=SAME_TEXT,
         define="allocate ({x}); {x} = {value}", actual_type="character(3)"),
    Kind("real(4)", "[{n}, 1, 2]", attributes=", dimension(3)", differs="any({x} /= {value})"),
    Kind("type(named)", TEXT, define="{x}%a = {value}; {x}%b = {n}; allocate (character({n}) :: {x}%c)",
         differs="{x}%a /= {value} .or. len({x}%a) /= len({value}) .or. {x}%b /= {n} .or. len({x}%c) /= {n}"),
]


@dataclass
class Dummy:
    name: str
    kind: Kind
    by_value: bool
    is_optional: bool
    is_absent: bool
    number: int

    def declaration(self):
        attributes = ", value" * self.by_value + ", optional" * self.is_optional
        return f"{self.kind.type}{self.kind.attributes}{attributes} :: {self.name}"


@dataclass
class Procedure:
    name: str
    is_c: bool
    dummies: list
    result: Kind

    def head(self):
        binding = " bind(c)" * self.is_c
        return [f"function {self.name}({', '.join(d.name for d in self.dummies)}) result(r){binding}", TYPES,
                *(d.declaration() for d in self.dummies), f"{self.result.type}{self.result.attributes} :: r"]

    def c_head(self):
        parameters = ", ".join(f"{d.kind.c_type} {'*' * (not d.by_value)}{d.name}" for d in self.dummies)
        return f"{self.result.c_type} {self.name}({parameters})"


def random_procedure(rng, index, only_c):
    is_c = only_c or rng.random() < 0.3
    dummies = []
    for i in range(rng.randint(1, 14)):
        by_value = rng.random() < 0.6
        kinds = NUMBERS + RECORDS + ([] if is_c else STRINGS + ([] if by_value else 2 * (INDIRECT + ONLY_BY_REFERENCE)))
        is_optional = not by_value and rng.random() < 0.3
        dummies.append(Dummy(f"x{i}", rng.choice(kinds), by_value, is_optional, is_optional and rng.random() < 0.5,
                             rng.randint(1, 80)))
    return Procedure(f"f{index}", is_c, dummies, rng.choice(NUMBERS + (RECORDS if is_c else STRINGS + 2 * INDIRECT)))


def check(kind, x, n, where):
    return f"if ({kind.text(kind.differs, x, n)}) error stop '{where}'"


def fortran_callee(p):
    lines = p.head()
    for d in p.dummies:
        if d.is_absent:
            lines.append(f"if (present({d.name})) error stop '{p.name} {d.name} present'")
        else:
            lines += [check(d.kind, d.name, d.number, f"{p.name} {d.name} in"),
                      d.kind.text(d.kind.define, d.name, d.number + 1)]
    return [*lines, p.result.text(p.result.define, "r", 42), "end"]


def fortran_caller(p):
    given, result = [d for d in p.dummies if not d.is_absent], p.result
    arguments = ", ".join(f"{d.name}={d.name}" for d in given)
    head = [line if line != TYPES else "import" for line in p.head()]
    return [
        f"subroutine call_{p.name}", TYPES, "interface", *head, "end", "end interface",
        *(f"{d.kind.actual_type or d.kind.type}{d.kind.attributes} :: {d.name}" for d in given),
        f"{result.type}{result.attributes} :: r",
        *(d.kind.text(d.kind.define, d.name, d.number) for d in given),
        f"r {'=>' if 'pointer' in result.attributes else '='} {p.name}({arguments})",
        *(check(d.kind, d.name, d.number + (not d.by_value), f"{p.name} {d.name} out") for d in given),
        check(result, "r", 42, f"{p.name} result"), "end",
    ]


def c_check(kind, x, n):
    return f"if ({kind.text(kind.c_differs, x, n, kind.c_value)}) abort();"


def c_callee(p):
    lines = [p.c_head(), "{"]
    for d in p.dummies:
        x = d.name if d.by_value else f"(*{d.name})"
        lines += [f"if ({d.name}) abort();"] if d.is_absent else [
            c_check(d.kind, x, d.number), f"{x} = {d.kind.c_value.format(n=d.number + 1)};"]
    return [*lines, f"return {p.result.c_value.format(n=42)};", "}"]


def c_caller(p):
    given = [d for d in p.dummies if not d.is_absent]
    arguments = ", ".join("0" if d.is_absent else "&" * (not d.by_value) + d.name for d in p.dummies)
    return [
        f"{p.c_head()};", f"void call_{p.name}_(void) {{",
        *(f"{d.kind.c_type} {d.name} = {d.kind.c_value.format(n=d.number)};" for d in given),
        f"{p.result.c_type} r = {p.name}({arguments});",
        *(c_check(d.kind, d.name, d.number + (not d.by_value)) for d in given), c_check(p.result, "r", 42), "}",
    ]


def compiled(command, name, lines):
    with open(name, "w") as file:
        file.write("\n".join(lines) + "\n")
    subprocess.run([*command, "-w", "-c", name, "-o", f"{name}.o"], check=True)
    return f"{name}.o"


def main(situ, other):
    rng = random.Random(1)
    procedures = [random_procedure(rng, i, other == "cc") for i in range(PROCEDURES)]

    def text(generate):
        return [line for p in procedures for line in generate(p)]

    program = compiled([situ], "main.f90", [*(f"call call_{p.name}" for p in procedures), "end"])
    for role, their_role in (("caller", "callee"), ("callee", "caller")):
        if other == "cc":
            theirs = compiled([other, "-O1"], "theirs.c", [C_TYPES, *text(globals()[f"c_{their_role}"])])
        else:
            lines = text(globals()[f"fortran_{their_role}"])
            theirs = compiled([other, "-ffree-line-length-none"], "theirs.f90", lines)
        for level in ("-O0", "-O2"):
            ours = compiled([situ, level], "ours.f90", text(globals()[f"fortran_{role}"]))
            subprocess.run([situ, program, ours, theirs], check=True)
            subprocess.run(["./a.out"], check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

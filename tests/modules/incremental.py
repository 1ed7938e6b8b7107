"""Edits each kind of thing at the bottom of a chain of modules, and compares an incremental build with a clean one."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SOURCES = {
    "bottom": """module bottom
  integer, parameter :: cells = 10, wp = 4
  type item
    integer :: weight = 1
  end type
  real(wp) :: table(3) = 2
  interface pick
    module procedure pick_integer
  end interface
contains
  pure integer function scaled(i)
    integer, intent(in) :: i
    scaled = 5*i
  end function
  integer function pick_integer(i)
    pick_integer = 100
  end function
  integer function pick_other(i)
    pick_other = 200
  end function
  pure function row(n)
    integer, intent(in) :: n
    integer :: row(n + 1)
    row = 1
  end function
end module
""",
    "middle": """module middle
  use bottom
  real :: field(cells) = 1
contains
  integer function twice(i)
    twice = 2*scaled(i)
  end function
end module
""",
    "top": "module top\n  use middle\nend module\n",
    "main": """use top
type(item) :: x
print *, cells, sum(field), kind(table), sum(table), x%weight, storage_size(x), twice(1), pick(1), size(row(2))
end
""",
}

EDITS = [
    ("cells = 10", "cells = 20"),
    ("wp = 4", "wp = 8"),
    ("weight = 1", "weight = 3"),
    ("    integer :: weight", "    real(8) :: first = 0\n    integer :: weight"),
    ("table(3)", "table(4)"),
    ("procedure pick_integer", "procedure pick_other"),
    ("row(n + 1)", "row(n + 2)"),
    ("5*i", "6*i"),
]

# Each object depends only on the module files that its source names.
MAKEFILE = """main: bottom.o middle.o top.o main.o
\t$(FC) $^ -o $@
%.o: %.f90
\t$(FC) $(FFLAGS) -c $<
%.mod: %.o ;
middle.o: bottom.mod
top.o: middle.mod
main.o: top.mod
"""

CMAKE = "cmake_minimum_required(VERSION 3.18)\nproject(chain Fortran)\nadd_executable(main {})\n"


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def clean_output(situ, level):
    with tempfile.TemporaryDirectory() as folder:
        sources = [Path(f"{name}.f90").resolve() for name in SOURCES]
        for source in sources:
            Path(folder, source.name).write_text(source.read_text())
        subprocess.run([situ, level, *(source.name for source in sources)], check=True, cwd=folder)
        return run(f"{folder}/a.out")


def main(situ, tool, level):
    os.chdir(tempfile.mkdtemp(dir="."))
    os.environ.update(FC=situ, FFLAGS=level)
    for name, text in SOURCES.items():
        Path(f"{name}.f90").write_text(text)
    if tool == "make":
        Path("Makefile").write_text(MAKEFILE)
        build, program = ["make"], "./main"
    else:
        Path("CMakeLists.txt").write_text(CMAKE.format(" ".join(f"{name}.f90" for name in SOURCES)))
        run("cmake", "-B", "build", "-G", tool)
        build, program = ["cmake", "--build", "build"], "build/main"
    run(*build)
    before, bottom = run(program), Path("bottom.f90")
    for old, new in EDITS:
        time.sleep(0.02)  # so that the edit is newer than the build
        bottom.write_text(bottom.read_text().replace(old, new))
        log = run(*build)
        after = run(program)
        assert after != before, f"'{new}' changed nothing"
        assert after == clean_output(situ, level), f"the build is stale after '{new}'"
        before = after
    assert level != "-O0" or "middle.f90" not in log, "editing a body recompiled another file"


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Calls the Fortran subroutine of smooth.f90. The argument is the path of its shared library."""
import ctypes
import os
import sys

library = ctypes.CDLL(os.path.abspath(sys.argv[1]))
library.smooth.argtypes = [ctypes.c_int, ctypes.POINTER(ctypes.c_double)]
library.smooth.restype = None

signal = (ctypes.c_double * 5)(0, 0, 8, 0, 0)
library.smooth(len(signal), signal)
print(list(signal))

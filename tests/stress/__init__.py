"""Tests a Fortran compiler on random array programs. No compiler is trusted: an oracle computes what each must print.

A case depends only on the seed, its number and the list of kinds. docs/testing.md says how to run them.
"""

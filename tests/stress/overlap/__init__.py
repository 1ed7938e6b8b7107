"""Short cases of array statements whose two sides overlap.

Every expression is a pair: its Fortran text, and a closure that evaluates it by the language's rules (right-hand side,
masks and subscripts first, stores last). The closures also police conformance: a candidate that goes out of bounds,
mismatches shapes, stores twice to an element, aliases dummies or nears overflow is dropped and drawn again.
In the Fortran, a dummy argument n3 holds 3 and m2 holds -2.
"""

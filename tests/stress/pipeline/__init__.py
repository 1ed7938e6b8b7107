"""Time loops of array statements over state arrays and local work arrays: what inlining, fusion and contraction act on.

A case is valid by construction. All its values are whole numbers, and each expression carries a bound on them, which is
kept so low that a real holds every value exactly, in whatever order it is summed.
"""

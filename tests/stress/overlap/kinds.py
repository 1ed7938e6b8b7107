"""The kinds of case. Each is named after the method that draws it, but SETUPS differ in their variables."""

EXPRESSIONS = ("element", "vector", "cshift", "eoshift", "transpose", "spread", "reshape", "merge",
               "pack", "constructor", "reduction", "matmul", "elemental", "function")
STATEMENTS = ("section", "stencil", "where", "forall", "call", "fusion", "realloc")
SETUPS = ("pointer", "associate", "component", "mixed")
KINDS = STATEMENTS + EXPRESSIONS + SETUPS
RANKS = {"transpose": (2, 2, 2, 3), "matmul": (2, 2, 2, 3), "spread": (1, 2, 2, 3)}

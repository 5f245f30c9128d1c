"""How far a rewrite may move a floating-point result."""

from enum import IntEnum


class Numerics(IntEnum):
    """Each level allows all that the levels before it do."""

    EXACT = 0
    ROUNDING = 1
    FAST = 2

    def __str__(self) -> str:
        return self.name.lower()


EXACT, ROUNDING, FAST = Numerics.EXACT, Numerics.ROUNDING, Numerics.FAST

"""Within a phase, rewrites point one way. Opposite rewrites live in different phases."""

from enum import Enum


class Phase(Enum):
    # Leads to one canonical form.
    SIMPLIFY = "simplify"
    # Removes work, and decides by cost.
    OPTIMIZE = "optimize"
    # Gives a back end the forms that it runs best.
    TUNE = "tune"
    # Replaces what a back end lacks or gets wrong.
    LEGALIZE = "legalize"
    # Spells small work that a library would get as ops that fuse.
    FUSE = "fuse"
    # Takes short axes apart.
    SPREAD = "spread"
    # Ends fusion where it would repeat work.
    STORE = "store"

    def __str__(self) -> str:
        return self.value


SIMPLIFY, OPTIMIZE, TUNE, LEGALIZE = Phase.SIMPLIFY, Phase.OPTIMIZE, Phase.TUNE, Phase.LEGALIZE
FUSE, SPREAD, STORE = Phase.FUSE, Phase.SPREAD, Phase.STORE

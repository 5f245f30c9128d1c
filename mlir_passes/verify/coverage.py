"""The sides of a program's decisions that the runs have reached."""

import numpy as np

from mlir_passes.verify.protocol import WAS_FALSE, WAS_TRUE, Decision

_MOST_NAMED = 5


class Coverage:
    def __init__(self) -> None:
        # Other sizes may leave a program with other ops, so a decision is known by its place and its turn there.
        self._sides: dict[tuple[Decision, int], int] = {}

    @property
    def is_complete(self) -> bool:
        return all(sides == WAS_TRUE | WAS_FALSE for sides in self._sides.values())

    def add(self, decisions: list[Decision], taken: np.ndarray) -> None:
        turns: dict[Decision, int] = {}
        for decision, sides in zip(decisions, taken.tolist()):
            turn = turns[decision] = turns.get(decision, -1) + 1
            self._sides[decision, turn] = self._sides.get((decision, turn), 0) | sides

    def notes(self) -> list[str]:
        missed = [
            f"{decision.place} {decision.sides[sides == WAS_TRUE] if sides else 'never runs'}"
            for (decision, _), sides in self._sides.items()
            if sides != WAS_TRUE | WAS_FALSE
        ]
        if not missed:
            return []
        named = list(dict.fromkeys(missed))
        lines = [f"no run reached both sides of {len(missed)} of {len(self._sides)} comparisons, selects and clamps:"]
        lines += named[:_MOST_NAMED] + [f"and more at {len(named) - _MOST_NAMED} places"] * (len(named) > _MOST_NAMED)
        return ["\n    ".join(lines)]

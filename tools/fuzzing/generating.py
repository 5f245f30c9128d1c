"""Whole random programs."""

from random import Random

# Importing these registers their makers.
from tools.fuzzing import combining, control, dynamic, elementwise, movement  # noqa: F401
from tools.fuzzing.draft import Draft
from tools.fuzzing.program import Program


def random_program(rng: Random, dynamic_sizes: bool = False) -> Program:
    draft = Draft(rng, dynamic_sizes)
    shape, element = draft.shape(), draft.element()
    results = [draft.value(shape, element)]
    while draft.fuel > 1 and len(results) < 3:
        results.append(draft.value(shape if draft.chance(0.6) else draft.shape(), element))
    return draft.finish(results)

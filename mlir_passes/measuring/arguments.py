"""The arguments that forms are timed on: the user's, and for the rest those that `--verify` would draw."""

from collections.abc import Iterator, Mapping

import numpy as np

from mlir_passes.verify.aimed_inputs import Aim
from mlir_passes.verify.protocol import CannotRun, Description, Engine, Landmarks, Sizes
from mlir_passes.verify.trial_inputs import TrialInputs


def sizes_of(program: Description, given: Mapping[int, np.ndarray]) -> Sizes:
    """Times at sizes that were guessed would mean nothing."""
    shapes = [given[i].shape if i in given else port.shape for i, port in enumerate(program.arguments)]
    if any(None in shape for shape in shapes) or program.size_arguments - given.keys():
        raise CannotRun("its sizes are dynamic; give --inputs or --arg-shape")
    values = tuple((i, tuple(given[i].ravel().tolist())) for i in sorted(program.size_arguments))
    return Sizes(tuple(shapes), values)  # type: ignore[arg-type]


def drawn(
    program: Description, sizes: Sizes, given: Mapping[int, np.ndarray], landmarks: dict[int, Landmarks], seed: int
) -> Iterator[list[np.ndarray]]:
    """Sets of arguments, the likeliest to suit the program first. Their indices are in range."""
    source = TrialInputs(np.random.default_rng(seed), program, program.arguments, sizes, given, "fast", 1, landmarks)
    for style in source.styles(Engine.SHIPPED_XLA, 0, 0):
        # On a threshold, a change in rounding would pass for a wrong result.
        if style is not Aim.TURNS:
            yield source.draw(style)

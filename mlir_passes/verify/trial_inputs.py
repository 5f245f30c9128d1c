"""The arguments of each run: which styles are tried, and how each argument follows a style."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle, islice

import numpy as np

from mlir_passes.verify.aimed_inputs import Aim, draw_aimed
from mlir_passes.verify.inputs import Style, draw, made_definite
from mlir_passes.verify.protocol import Description, Engine, Landmarks, Port, Shape, Sizes, element_of

_ORDINARY = (Style.SIGNED, Style.POSITIVE, Style.SMALL)
_EXTREME = (Style.EDGES, Style.FEW_EDGES, Style.EDGES, Style.WIDE, Style.EDGES)
# No random matrix is positive definite. The other styles still show what becomes of one that is not.
_DEFINITE = (Aim.TYPICAL, Aim.POSITIVE, Aim.TURNS, Style.POSITIVE)
# In scalar operations, of which the interpreter does about a million a second, and XLA about ten billion.
_INTERPRETED_WORK, _COMPILED_WORK = 400_000, 20_000_000_000
_DEEP_PROGRAM_OPS = 100
_MOST_TRIPS = 256
_MOST_LOUD_ARGUMENTS = 3
# Shared among the arguments, since they may all be factors of one product.
_AMPLIFICATION_BITS = 40


@dataclass
class TrialInputs:
    """Draws the arguments of a function at one set of sizes."""

    rng: np.random.Generator
    program: Description
    ports: Sequence[Port]
    sizes: Sizes
    given: Mapping[int, np.ndarray]
    numerics: str
    replicas: int
    landmarks: dict[int, Landmarks] = field(default_factory=dict)

    def styles(self, engine: Engine, work: int, most_runs: int) -> list[Style | Aim]:
        free = set(range(len(self.ports))) - self.given.keys() - dict(self.sizes.values).keys()
        counts = [count for i in free if (count := math.prod(self.sizes.shapes[i]))]
        if not counts:
            return [Style.SMALL]
        if engine.is_shipped:
            # A back end need not survive an index that is out of range.
            return [Aim.TYPICAL, Aim.TURNS, Aim.POSITIVE]
        if engine is Engine.XLA:
            # XLA flushes subnormals and rewrites as `fast` does, so edge values would show its faults.
            styles: list[Style | Aim] = [Aim.TYPICAL, Aim.TURNS, Aim.LOUD, Aim.BEYOND, Aim.POSITIVE, Aim.QUIET]
            deep = self.program.op_count > _DEEP_PROGRAM_OPS
            styles += [Aim.TURNS, Aim.QUIET, Aim.BEYOND] if deep else [*_ORDINARY]
            # `fast` may overflow where the first program does not, and a loop may amplify without end.
            styles += [Aim.BEYOND if self.numerics == "fast" or self.program.has_loops else Aim.AMPLIFIED]
            return styles[: max(4, _COMPILED_WORK // max(1, work))]
        # A small argument needs more draws to meet every edge value.
        runs = max(5, min(8 + 120 // min(counts), most_runs, _INTERPRETED_WORK // max(1, work)))
        styles = list(islice(cycle((*_ORDINARY, *_EXTREME)), runs))
        if any(marks.turns - {0} for marks in self.landmarks.values()):
            styles[max(runs - 2, 8) :] = [Aim.TURNS, Aim.BEYOND]
        return styles

    def draw(self, style: Style | Aim) -> list[np.ndarray]:
        """With several replicas, each array has a first axis for them."""
        styles = [style] * len(self.ports)
        if style is Aim.LOUD:
            # If every layer of a network were loud, it would overflow.
            data = [i for i, port in enumerate(self.ports) if self._may_be_loud(i, port)]
            loud = set(self.rng.permutation(data)[:_MOST_LOUD_ARGUMENTS])
            styles = [Aim.LOUD if i in loud else Aim.TURNS for i in range(len(self.ports))]
        arrays = []
        for i, shape in enumerate(self.sizes.shapes):
            if i in self.given:
                arrays.append(self.given[i])
            else:
                copies = [self._argument(i, shape, styles[i]) for _ in range(self.replicas)]
                if self.program.needs_definite and style in _DEFINITE:
                    copies = list(map(made_definite, copies))
                arrays.append(np.stack(copies) if self.replicas > 1 else copies[0])
        return arrays

    def _may_be_loud(self, i: int, port: Port) -> bool:
        marks = self.landmarks.get(i, Landmarks())
        is_data = len(port.shape) > 1 or len(self.ports) <= _MOST_LOUD_ARGUMENTS
        return is_data and element_of(port.dtype).is_float and not marks.is_weight

    def _argument(self, i: int, shape: Shape, style: Style | Aim) -> np.ndarray:
        dtype, fixed = self.ports[i].dtype, dict(self.sizes.values)
        if i in fixed:
            return np.reshape(fixed[i], shape).astype(dtype)
        if i in self.program.positive_arguments:
            is_network = isinstance(style, Aim)
            return draw(self.rng, shape, dtype, Style.POSITIVE_WEIGHTS if is_network else Style.POSITIVE, ())
        may_count_trips = self.program.has_loops and math.prod(shape) == 1
        if isinstance(style, Aim):
            marks = self.landmarks.get(i, Landmarks())
            if may_count_trips:
                turns = frozenset(turn for turn in marks.turns if abs(turn) <= _MOST_TRIPS)
                marks = replace(marks, turns=turns, bound=marks.bound and min(marks.bound, _MOST_TRIPS))
            array = draw_aimed(self.rng, shape, dtype, style, marks)
            if style is Aim.AMPLIFIED and shape and element_of(dtype).is_float and element_of(dtype).finfo.nexp >= 8:
                array = array * dtype.type(2 ** min(3, _AMPLIFICATION_BITS / len(self.ports)))
            return array
        # Infinities are not real numbers.
        if style in _EXTREME and (may_count_trips or (self.numerics == "fast" and element_of(dtype).is_inexact)):
            style = _ORDINARY[self.rng.integers(len(_ORDINARY))]
        return draw(self.rng, shape, dtype, style, self.program.literals)

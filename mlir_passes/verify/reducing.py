"""Shrinking a program that fails, for as long as it fails in the same way."""

import re
import warnings
from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

from mlir_passes.errors import Error, InputError, RuleError
from mlir_passes.formats.reading import read_module
from mlir_passes.passes.legality import refuse_illegal_ops
from mlir_passes.rewrite.options import parse_options
from mlir_passes.verify.program_comparison import compare_programs
from mlir_passes.verify.programs import Programs
from mlir_passes.verify.shrinking import smaller_programs, without_unused_arguments
from mlir_passes.verify.verdict import Outcome

# Each may take a compilation.
_MOST_TRIES = 400


class Failure(NamedTuple):
    # Equal for failures that are taken to have one cause.
    kind: str
    message: str


class Trial(NamedTuple):
    """What is done to each program."""

    function: str
    options: dict[str, Any]
    simplify: Callable[..., str] | None
    seed: int

    def failure_of(self, text: str) -> Failure | None:
        backend = parse_options(self.options).backend
        try:
            with warnings.catch_warnings(action="ignore"):
                after = self.simplify(text, **self.options) if self.simplify else text
            if backend and not backend.runner:
                refuse_illegal_ops(read_module(after).operation, backend)
        except (InputError, RuleError) as error:
            return _failure(str(error).partition("\n")[0].rpartition("error: ")[2])
        programs, numerics = Programs(), self.options.get("numerics", "rounding")
        pair = programs.of_text(text), programs.of_text(after)
        found = compare_programs(*pair, numerics=numerics, function=self.function, seed=self.seed, backend=backend)
        if found.outcome is Outcome.DIFFER:
            return Failure("differs on the back end" if "agree, but" in found.detail else "differs", str(found))
        return _failure(found.detail) if found.outcome is Outcome.NOT_RUN and "the second" in found.detail else None


def reduced(text: str, trial: Trial) -> tuple[str, Failure]:
    """The smallest program found that fails as `text` does, and its failure."""
    failure, tries = trial.failure_of(text), count()
    if failure is None:
        raise Error("there is nothing to reduce: nothing refuses the program, and no run shows a wrong result")
    while True:
        for smaller in smaller_programs(text, trial.function):
            if next(tries) >= _MOST_TRIES:
                warnings.warn(f"--reduce stopped after {_MOST_TRIES} tries; run it again on its output", stacklevel=2)
                return text, failure
            # Arguments keep their places for as long as options name them.
            if not trial.options.get("arg_shapes"):
                smaller = without_unused_arguments(smaller, trial.function)
            if (found := trial.failure_of(smaller)) and found.kind == failure.kind:
                text, failure = smaller, found
                break
        else:
            return text, failure


def _failure(message: str) -> Failure:
    """Places, names of values and sizes change as a program shrinks."""
    return Failure(re.sub(r"\d+", "", message), message)

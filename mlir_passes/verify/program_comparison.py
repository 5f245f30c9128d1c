"""Comparing two programs by running them."""

from typing import Any

import numpy as np

from mlir_passes.backends.profile import Profile
from mlir_passes.errors import InputError, OptionError
from mlir_passes.rewrite.options import parse_options
from mlir_passes.verify.backend_trials import confirmed_on
from mlir_passes.verify.given_inputs import Inputs
from mlir_passes.verify.process import call
from mlir_passes.verify.programs import Program, Programs
from mlir_passes.verify.protocol import CannotRun
from mlir_passes.verify.trials import Difference, Trials
from mlir_passes.verify.verdict import Comparison, Outcome


def compare(
    before: str,
    after: str,
    *,
    numerics: str = "rounding",
    function: str | None = None,
    inputs: Inputs | None = None,
    seed: int = 0,
    timeout: float | None = None,
) -> Comparison:
    """Run a function of two programs on the same inputs, and hold `after` to the promise of `numerics`.

    `function` defaults to `main`, or else the only public function. `inputs` is an .npz file, a mapping with the keys
    arg0, arg1, ... or a sequence of arrays; arguments that it leaves out are drawn from `seed`. `timeout` is in
    seconds, for each compilation and run, and by default grows with the program.
    """
    programs = Programs()
    first, second = programs.of_text(before), programs.of_text(after)
    return compare_programs(
        first, second, numerics=numerics, function=function, inputs=inputs, seed=seed, timeout=timeout
    )


def compare_functions(before: str, after: str, **options: Any) -> dict[str, Comparison]:
    """`compare` each public function of `before`, by name."""
    programs = Programs()
    first, second = programs.of_text(before), programs.of_text(after)
    return {name: compare_programs(first, second, function=name, **options) for name in public_functions(first)}


def compare_programs(
    before: Program,
    after: Program,
    *,
    numerics: str = "rounding",
    function: str | None = None,
    inputs: Inputs | None = None,
    seed: int = 0,
    timeout: float | None = None,
    backend: Profile | None = None,
) -> Comparison:
    """As `compare`. If the programs agree, `after` is run on `backend` too."""
    level = str(parse_options({"numerics": numerics}).numerics)
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise OptionError(f"the seed must be a whole number, 0 or more, and not {seed!r}")
    if timeout is not None and not timeout > 0:
        raise OptionError(f"the timeout must be more than 0 seconds, and not {timeout!r}")
    name, timeout = function or "main", timeout or before.default_timeout
    try:
        functions = call("functions", before.text, timeout=timeout)
        name = function or entry_among(functions)
        if name not in functions:
            raise InputError(f"the program has no function @{name}")
        if name not in call("functions", after.text, timeout=timeout):
            return Comparison(Outcome.DIFFER, name, "the second program has no such function")
        with np.errstate(all="ignore"):
            trials = Trials(before.function(name), after.function(name), level, seed, timeout)
            agreement = trials.run(inputs)
            return confirmed_on(backend, trials, agreement) if backend else agreement
    except CannotRun as reason:
        return Comparison(Outcome.NOT_RUN, name, str(reason))
    except MemoryError:
        return Comparison(Outcome.NOT_RUN, name, "the inputs do not fit in memory")
    except Difference as difference:
        return Comparison(Outcome.DIFFER, name, difference.detail, difference.inputs)


def public_functions(program: Program) -> list[str]:
    try:
        functions = call("functions", program.text, timeout=program.default_timeout)
    except CannotRun as reason:
        raise InputError(f"the program cannot be read: {reason}") from None
    return [name for name, is_public in functions.items() if is_public] or [entry_among(functions)]


def entry_among(functions: dict[str, bool]) -> str:
    public = [name for name, is_public in functions.items() if is_public]
    if "main" in functions:
        return "main"
    if not public:
        raise InputError("the program has no public function to run")
    if len(public) > 1:
        raise InputError(f"the program has no @main and {len(public)} public functions, so name the one to run")
    return public[0]

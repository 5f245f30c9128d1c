"""The value of `MLIR_PASSES`: 1, or the flags of `opt-tool` that say how to simplify."""

import shlex
from collections.abc import Callable
from functools import partial

from mlir_passes.cli.measure_flags import MeasureFlags
from mlir_passes.cli.parser import Parser
from mlir_passes.cli.rule_flags import RuleFlags, own_rules
from mlir_passes.cli.simplify_flags import SimplifyFlags
from mlir_passes.errors import OptionError
from mlir_passes.jax import compiling
from mlir_passes.jax.simplifier import Simplifier

# A JAX process has no use for these.
_COMMAND_ONLY = ("--help", "-h", "--list-rules", "--emit-pdl", "--infer-dim-names", "--calibrate")


def starter(value: str) -> Callable[[], None]:
    """Checks all that can fail, and returns what turns simplifying on."""
    simplifier = Simplifier({} if value == "1" else _options_in(value))
    compiling.install()
    return partial(compiling.set_default, simplifier)


def _options_in(value: str) -> dict[str, object]:
    try:
        words = shlex.split(value)
    except ValueError as error:
        raise OptionError(str(error).lower()) from None
    if not words or not words[0].startswith("-"):
        raise OptionError('expected 1, 0, or flags of opt-tool such as "--fast-math"')
    for word in words:
        if word in _COMMAND_ONLY or f"-{word}" in _COMMAND_ONLY:
            raise OptionError(f"{word} is only for opt-tool")
    families = RuleFlags(), SimplifyFlags(), MeasureFlags()
    parser = Parser(families)
    parser.add_argument("--stats", action="store_true")
    args = parser.read(words)
    args.rules = own_rules(args)
    return {name: value for family in families for name, value in family.options(args).items()} | {"stats": args.stats}

"""The options of a run, checked once."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from operator import index
from typing import TYPE_CHECKING, Any

from mlir_passes.errors import OptionError, unknown
from mlir_passes.formats.artifacts import checked_version
from mlir_passes.numerics import ROUNDING, Numerics
from mlir_passes.tally import Tally

if TYPE_CHECKING:
    from mlir_passes.backends.profile import Profile
    from mlir_passes.rewrite.base import Rule
    from mlir_passes.rewrite.chooser import Chooser
    from mlir_passes.rewrite.observer import Observer

ENGINES = ("greedy", "pdl")
CHECKED_VARIABLE = "MLIR_PASSES_CHECKED"


@dataclass(frozen=True, kw_only=True)
class Options:
    numerics: Numerics = ROUNDING
    enable: tuple[str, ...] = ()
    disable: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    arg_shapes: Mapping[int, Sequence[int | None]] = field(default_factory=dict)
    layout_sensitive: bool = False
    # Folding may always make a constant of this many elements, and a larger one only in place of as much data.
    fold_limit: int = 1024
    # The user's own rules, tried beside ours.
    rules: tuple["Rule", ...] = ()
    # What matches the declarative rules.
    engine: str = "greedy"

    # The back end that the output is for. Without one, the output stays portable.
    backend: "Profile | None" = None
    # The most bytes that a value may take which exists only because the trips of a loop were batched.
    batch_limit: int = 64 * 2**20

    # The one platform to keep of an export for several: its name, or its position among them.
    platform: str | None = None
    # The version of StableHLO that the output will be written for.
    target_version: str | None = None

    # Decide by timing on this machine, for about this long, on these arguments.
    measure: bool = False
    measure_seconds: float = 60
    inputs: Any = None

    # For this package's own tools, and no part of the public interface.
    # The platforms that the program is known to be for.
    runs_on: tuple[str, ...] = ()
    max_rewrites: int | None = None
    observer: "Observer | None" = None
    chooser: "Chooser | None" = None
    # Check the graph's invariants after every rewrite.
    checked: bool = field(default_factory=lambda: CHECKED_VARIABLE in os.environ)
    tally: Tally = field(default_factory=Tally)


def parse_options(given: Mapping[str, Any]) -> Options:
    known = [option.name for option in fields(Options)]
    values = {name: value for name, value in given.items() if value is not None}
    for name in given:
        if name not in known:
            raise OptionError(unknown("option", name, known))
    if "numerics" in values:
        levels = {str(level): level for level in Numerics}
        if str(values["numerics"]) not in levels:
            raise OptionError(unknown("numerics level", str(values["numerics"]), levels))
        values["numerics"] = levels[str(values["numerics"])]
    for name in ("enable", "disable", "only"):
        names = values.get(name, ())
        values[name] = tuple(names.split(",") if isinstance(names, str) else names)
    if "rules" in values:
        values["rules"] = _checked_rules(values["rules"])
    if "arg_shapes" in values:
        values["arg_shapes"] = _checked_shapes(values["arg_shapes"])
    if "backend" in values:
        values["backend"] = _checked_backend(values["backend"]).on(values.get("runs_on", ()))
    if "platform" in values:
        values["platform"] = _checked_platform(values["platform"])
    if "target_version" in values:
        checked_version(values["target_version"])
    options = Options(**values)
    if not isinstance(options.batch_limit, int) or options.batch_limit < 0:
        raise OptionError(f"the batch limit must be a number of bytes, and not {options.batch_limit!r}")
    if not isinstance(options.fold_limit, int) or options.fold_limit < 1:
        raise OptionError(f"the fold limit must be a number of elements, 1 or more, and not {options.fold_limit!r}")
    _check_measuring(options, values)
    if options.engine not in ENGINES:
        raise OptionError(unknown("engine", options.engine, ENGINES))
    return options


def _check_measuring(options: Options, given: Mapping[str, Any]) -> None:
    if not isinstance(options.measure, bool):
        raise OptionError(f"`measure` is True or False, and not {options.measure!r}")
    if type(options.measure_seconds) not in (int, float) or not 0 < options.measure_seconds < float("inf"):
        raise OptionError(
            f"the time to measure must be a number of seconds above 0, and not {options.measure_seconds!r}"
        )
    if not options.measure and "inputs" in given:
        raise OptionError("`inputs` are for timing, so they need `measure=True`")
    if not isinstance(options.inputs, str | os.PathLike | Mapping | Sequence | None):
        raise OptionError("`inputs` takes the path of a file, or a list or a mapping of arrays")


def _checked_shapes(given: Any) -> dict[int, tuple[int | None, ...]]:
    try:
        shapes = {
            index(argument): tuple(None if size is None else index(size) for size in shape)
            for argument, shape in given.items()
        }
    except (AttributeError, TypeError):
        raise OptionError(
            f"arg_shapes maps argument numbers to sizes, as {{0: (2, 128)}} does; got {given!r}"
        ) from None
    for argument, shape in shapes.items():
        if argument < 0 or not all(0 <= (size or 0) < 2**63 for size in shape):
            raise OptionError(f"argument {argument} cannot have the shape {shape}: a number is out of range")
    return shapes


def _checked_backend(given: Any) -> "Profile":
    from mlir_passes.backends.loading import load_profile
    from mlir_passes.backends.profile import Profile

    if not isinstance(given, Profile | str | os.PathLike):
        raise OptionError(f"`backend` takes the name of a back end or the path of a profile, not {given!r}")
    return given if isinstance(given, Profile) else load_profile(given)


def _checked_platform(given: Any) -> str:
    if type(given) not in (str, int) or not str(given).isalnum():
        raise OptionError(f"the platform must be a name such as cpu or cuda, or a position, and not {given!r}")
    return str(given).lower()


def _checked_rules(given: Any) -> tuple["Rule", ...]:
    from mlir_passes.rewrite.base import Rule

    rules = tuple(given) if isinstance(given, Iterable) else (given,)
    if not all(isinstance(rule, Rule) for rule in rules):
        raise OptionError("`rules` takes what `load_rules(path)` or `rule(...)` returns")
    return rules

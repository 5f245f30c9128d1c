"""Running programs on real back ends, to find those that were right there before they were simplified."""

from collections.abc import Sequence
from typing import Any

import numpy as np

import mlir_passes
from mlir_passes.verify import process
from mlir_passes.verify.inputs import Style, draw
from mlir_passes.verify.protocol import CannotRun, Engine, Function, Sizes, element_of, epsilon

ENGINES = {"iree": Engine.SHIPPED_IREE, "xla": Engine.SHIPPED_XLA}
# Back ends are free to treat infinities, NaNs and subnormals otherwise than the interpreter does.
_STYLES = (Style.SIGNED, Style.SMALL)
_SECONDS = 120
_ULPS = 64


class NotRightBefore(Exception):
    """The back end fails on the original too, so the program shows nothing."""


def harm_on(back_end: str, text: str, options: dict[str, Any], inputs: Sequence[np.ndarray] = ()) -> str | None:
    """What goes wrong when the back end runs the output, if anything does. The original is run only then."""
    trouble = trouble_on(back_end, mlir_passes.simplify_text(text, **options), inputs)
    if trouble and (earlier := trouble_on(back_end, text, inputs)):
        raise NotRightBefore(earlier)
    return trouble


def trouble_on(back_end: str, text: str, inputs: Sequence[np.ndarray] = ()) -> str | None:
    """How the back end departs from the reference interpreter. Raises `CannotRun` if the interpreter fails."""
    function, rng = Function(text, "main"), np.random.default_rng(0)
    described = process.call("describe", function, timeout=_SECONDS)
    ports, literals = described.arguments, described.literals
    if any(None in port.shape for port in ports) or described.size_arguments:
        raise CannotRun("it has dynamic sizes")
    sizes = Sizes(tuple(port.shape for port in ports))
    drawn = ([draw(rng, port.shape, port.dtype, style, literals) for port in ports] for style in _STYLES)
    for arrays in [list(inputs)] if inputs else drawn:
        wanted = process.call("run", function, sizes, Engine.INTERPRETER, None, arrays, timeout=_SECONDS)
        try:
            found = process.call("run", function, sizes, ENGINES[back_end], None, arrays, timeout=_SECONDS)
        except CannotRun as reason:
            return f"refused: {reason}"
        for index, (want, got) in enumerate(zip(wanted, found)):
            if not _agree(want, got):
                return f"wrong: result {index} is {got.ravel()[:8]} and not {want.ravel()[:8]}"
    return None


def _agree(want: np.ndarray, got: np.ndarray) -> bool:
    if want.shape != got.shape:
        return False
    if not element_of(want.dtype).is_inexact:
        return np.array_equal(want, got.astype(want.dtype))
    is_finite, share = np.isfinite(want), min(_ULPS * epsilon(want.dtype), 0.25)
    want, got = want[is_finite].astype(complex), got[is_finite].astype(complex)
    return bool((np.abs(want - got) <= share * np.abs(want).max(initial=1)).all())

"""A count of rewrites or of trials on the terminal, once a run has lasted long enough to wonder about."""

from time import monotonic
from typing import Any

from mlir_passes.ir.values import Op
from mlir_passes.rewrite.base import Rule
from mlir_passes.rewrite.observer import Observer

DELAY_SECONDS = 1.0


class Progress(Observer):
    def __init__(self, name: str) -> None:
        self._name, self._count, self._shown_from = name, 0, monotonic() + DELAY_SECONDS
        self._bar: Any = None

    def fired(self, rule: Rule, op: Op) -> None:
        self._count += 1
        if self._bar is not None:
            self._bar.update()
        elif monotonic() >= self._shown_from:
            # Imported late, so that a short run does not pay for it.
            from tqdm import tqdm

            self._bar = tqdm(desc=self._name, unit=" rewrites", initial=self._count, leave=False)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


class TimingProgress:
    """The seconds of a budget that have gone, and the forms that were tried in them."""

    def __init__(self, seconds: float) -> None:
        from tqdm import tqdm

        self._start, self._trials = monotonic(), 0
        layout = "measuring: {bar} {n:.0f} of {total:.0f} s{postfix}"
        self._bar = tqdm(total=seconds, bar_format=layout, leave=False, disable=None)

    def trial(self) -> None:
        self._trials += 1
        self._bar.n = min(monotonic() - self._start, self._bar.total)
        self._bar.set_postfix_str(f"trial {self._trials}")

    def close(self) -> None:
        self._bar.close()

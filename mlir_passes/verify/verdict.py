"""What a comparison found."""

from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from mlir_passes.errors import Error


class Outcome(StrEnum):
    AGREE = "agree"
    DIFFER = "differ"
    NOT_RUN = "not run"


@dataclass(frozen=True, eq=False)
class Comparison:
    """The verdict on two versions of one function. It is true only if they ran and agreed."""

    outcome: Outcome
    function: str
    detail: str
    """What was run, the first difference, or why no run could be made."""
    inputs: tuple[np.ndarray, ...] = field(default=(), repr=False)
    """The arguments that show the difference, which `compare(..., inputs=...)` accepts."""
    notes: tuple[str, ...] = ()
    """What the runs left unchecked."""

    def __bool__(self) -> bool:
        return self.outcome is Outcome.AGREE

    def __str__(self) -> str:
        lines = [f"@{self.function}: {self.outcome}: {self.detail}"]
        if len(self.inputs) <= 8:
            lines += [f"  argument {i} = {_excerpt(array)}" for i, array in enumerate(self.inputs)]
        return "\n".join(lines + [f"  note: {note}" for note in self.notes])


def _excerpt(array: np.ndarray) -> str:
    if array.size > 32:
        return f"{array.dtype} array of shape {array.shape}"
    return np.array2string(array, separator=", ", formatter={"all": str}).replace("\n", "")


class VerificationError(Error):
    """Running the program before and after did not show that it computes the same."""

    def __init__(self, message: str, comparison: Comparison, rule: str | None = None) -> None:
        super().__init__(message)
        self.comparison, self.rule = comparison, rule

    def __reduce__(self) -> tuple:
        return type(self), (str(self), self.comparison, self.rule)

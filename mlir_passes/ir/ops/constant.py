"""Ops that make a tensor from nothing."""

from typing import Any

import numpy as np

from mlir_passes.bindings.dense import compact, read_dense, repeated
from mlir_passes.datatypes.attributes import INT
from mlir_passes.ir.axes import (
    Factors,
    Restating,
    Role,
    Shapes,
)
from mlir_passes.ir.lazy import lazy
from mlir_passes.ir.values import Op, Unsupported, attribute


class Constant(Op):
    """`attrs` holds the undecoded data: MLIR's attribute, or its text if the elements are complex."""

    name = "stablehlo.constant"
    is_constant = is_simple = holds_data = True
    # MLIR has only a placeholder for its data so far.
    is_deferred = False

    @lazy
    def _decoded(self) -> np.ndarray | None:
        if getattr(self.attrs[0], "is_splat", False) and self.type.size and self.splat == self.splat:
            return repeated(self.splat, self.type)
        return read_dense(self.operation, self.attrs[0], self.type)

    @property
    def array(self) -> np.ndarray:
        if self._decoded is None:
            raise Unsupported("the data of a constant is elided")
        return self._decoded

    @lazy
    def splat(self) -> Any:  # type: ignore[override]
        data = self.attrs[0]
        if not self.type.size:
            return None
        if getattr(data, "is_splat", False):
            return data.get_splat_value().value
        is_splat = self.type.size == 1 or (isinstance(data, str) and data.startswith("dense<("))
        if not is_splat or self._decoded is None:
            return None
        return compact(self._decoded).item()

    @property
    def is_resource(self) -> bool:
        """Whether the data is held outside the op, where even one element is slow to read."""
        data = self.attrs[0]
        is_inline = data.startswith("dense<") if isinstance(data, str) else hasattr(data, "is_splat")
        return not (is_inline or self.is_deferred)

    def defer(self, array: np.ndarray) -> None:
        view = array.view()
        view.flags.writeable = False
        vars(self).update(_decoded=view, is_deferred=True)

    def release(self) -> None:
        """Free the decoded data."""
        vars(self).pop("_decoded", None)
        self.is_deferred = False

    @property
    def stored_size(self) -> int:
        """How many elements MLIR holds for it."""
        return 1 if self.splat is not None else self.type.size


class Iota(Op):
    name = "stablehlo.iota"
    dimension: int = attribute("iota_dimension", INT)

    def factors(self, shape: Shapes) -> Factors:
        return Factors(self.rank, (), {self.dimension: Role.WHOLE})

    def restated(self, to: Restating) -> dict[str, Any]:
        return {"dimension": to.result.index(self.dimension)}

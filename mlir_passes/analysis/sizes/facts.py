"""What the transfer functions of `shapes` and `contents` may ask about an op's operands."""

from abc import ABC, abstractmethod

from mlir_passes.analysis.sizes.symbolic import Algebra, Size
from mlir_passes.ir.values import Value

Sizes = tuple[Size, ...]


class Facts(Algebra, ABC):
    @abstractmethod
    def shape(self, value: Value) -> Sizes: ...

    @abstractmethod
    def contents(self, value: Value) -> Sizes | None:
        """The elements of a small integer value in row-major order, or None if it is not one."""

    def sizes(self, entries: list[int | Value]) -> Sizes:
        """A list of numbers and `index` values."""
        return tuple(entry if isinstance(entry, int) else self.scalar(entry) for entry in entries)

    def scalar(self, value: Value) -> Size:
        contents = self.contents(value)
        assert contents is not None
        return contents[0]

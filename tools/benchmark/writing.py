"""Writing the text of large programs. Tracing them in JAX would take far longer than simplifying them."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

_NUMBERS = count()


class Tensor(NamedTuple):
    name: str
    shape: tuple[int, ...]
    element: str

    @property
    def type(self) -> str:
        return f"tensor<{''.join(f'{size}x' for size in self.shape)}{self.element}>"


def tensor(shape: Sequence[int], element: str = "f32") -> Tensor:
    return Tensor(f"%v{next(_NUMBERS)}", tuple(shape), element)


def _names(values: Sequence[Tensor]) -> str:
    return ", ".join(value.name for value in values)


def _types(values: Sequence[Tensor]) -> str:
    return ", ".join(value.type for value in values)


class Function:
    def __init__(self, name: str = "main") -> None:
        self.name = name
        self.arguments: list[Tensor] = []
        self.lines: list[str] = []

    def argument(self, *shape: int, element: str = "f32") -> Tensor:
        self.arguments.append(tensor(shape, element))
        return self.arguments[-1]

    def op(
        self, name: str, *operands: Tensor, shape: Sequence[int] | None = None, element: str = "", fields: str = ""
    ) -> Tensor:
        """Any StableHLO op with one result, which by default has the type of the last operand."""
        result = tensor(operands[-1].shape if shape is None else shape, element or operands[-1].element)
        signature = f"({_types(operands)}) -> {result.type}"
        self.lines.append(f'{result.name} = "stablehlo.{name}"({_names(operands)}) {{{fields}}} : {signature}')
        return result

    def constant(self, value: object, *shape: int, element: str = "f32") -> Tensor:
        fields = f"value = dense<{value}> : {Tensor('', shape, element).type}"
        return self.op("constant", shape=shape, element=element, fields=fields)

    def index(self, value: int) -> Tensor:
        return self.constant(value, element="i32")

    def less(self, x: Tensor, y: Tensor) -> Tensor:
        fields = "comparison_direction = #stablehlo<comparison_direction LT>"
        return self.op("compare", x, y, element="i1", fields=fields)

    def transpose(self, x: Tensor, *axes: int) -> Tensor:
        fields = f"permutation = array<i64: {str(list(axes))[1:-1]}>"
        return self.op("transpose", x, shape=[x.shape[axis] for axis in axes], fields=fields)

    def slice(self, x: Tensor, start: int, stop: int) -> Tensor:
        """Along the first axis."""
        rest = x.shape[1:]
        bounds = {
            "start_indices": [start, *[0] * len(rest)],
            "limit_indices": [stop, *rest],
            "strides": [1] * len(x.shape),
        }
        fields = ", ".join(f"{name} = array<i64: {str(values)[1:-1]}>" for name, values in bounds.items())
        return self.op("slice", x, shape=(stop - start, *rest), fields=fields)

    def pad(self, x: Tensor, filler: Tensor, low: int, high: int) -> Tensor:
        fields = f"edge_padding_low = array<i64: {low}>, edge_padding_high = array<i64: {high}>"
        fields += ", interior_padding = array<i64: 0>"
        return self.op("pad", x, filler, shape=[low + x.shape[0] + high], fields=fields)

    def concatenate(self, parts: Sequence[Tensor]) -> Tensor:
        shape = (sum(part.shape[0] for part in parts), *parts[0].shape[1:])
        return self.op("concatenate", *parts, shape=shape, fields="dimension = 0 : i64")

    def update(self, x: Tensor, part: Tensor, start: Tensor) -> Tensor:
        return self.op("dynamic_update_slice", x, part, start, shape=x.shape, element=x.element)

    def call(self, callee: str, x: Tensor) -> Tensor:
        result = tensor(x.shape, x.element)
        self.lines.append(f"{result.name} = func.call @{callee}({x.name}) : ({x.type}) -> {x.type}")
        return result

    def loop(
        self, trips: Tensor, state: Sequence[Tensor], step: Callable[[list[Tensor]], Sequence[Tensor]]
    ) -> list[Tensor]:
        """A counted `while`."""
        initial = [self.index(0), *state]
        inner, results = ([tensor(value.shape, value.element) for value in initial] for _ in range(2))
        bindings = ", ".join(f"{new.name} = {old.name}" for new, old in zip(inner, initial))
        self.lines.append(f"{_names(results)} = stablehlo.while({bindings}) : {_types(initial)} cond {{")
        self._return([self.less(inner[0], trips)], "} do {")
        self._return([self.op("add", inner[0], self.index(1)), *step(inner[1:])], "}")
        return results[1:]

    def returning(self, *results: Tensor) -> str:
        """The text of the finished function."""
        visibility = "public" if self.name == "main" else "private"
        arguments = ", ".join(f"{value.name}: {value.type}" for value in self.arguments)
        head = f"func.func {visibility} @{self.name}({arguments}) -> ({_types(results)}) {{"
        return "\n".join([head, *self.lines, f"return {_names(results)} : {_types(results)}", "}\n"])

    def _return(self, results: Sequence[Tensor], closing: str) -> None:
        self.lines.append(f"stablehlo.return {_names(results)} : {_types(results)} {closing}")

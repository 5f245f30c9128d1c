"""A random function being written. It grows backwards: a maker is asked for a type, and asks for its operands."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from mlir_passes.datatypes.elements import ANY, ELEMENTS, I32, Element, Kind
from tools.fuzzing import literals
from tools.fuzzing.program import Program

DYNAMIC_RUNS = 3
MOST_ELEMENTS = 96
# A size is a number, or if dynamic a tuple of what it will be in each run.
Shape = tuple[Any, ...]


class Value(NamedTuple):
    name: str
    shape: Shape
    element: Element

    @property
    def type(self) -> str:
        return type_text(self.shape, self.element)


@dataclass(frozen=True)
class Maker:
    """`make` returns a value of the type that it is given, or None if it cannot."""

    make: Callable[["Draft", Shape, Element], Value | None]
    on: Kind
    dynamic: bool | None


MAKERS: list[Maker] = []


def maker(on: Kind = ANY, *, dynamic: bool | None = False, weight: int = 1) -> Callable[[Any], Any]:
    """`dynamic` says whether it makes dynamic shapes or static ones. None is both."""

    def register(make: Any) -> Any:
        MAKERS.extend([Maker(make, on, dynamic)] * weight)
        return make

    return register


def type_text(shape: Shape, element: Element) -> str:
    return f"tensor<{''.join(f'{size}x' if isinstance(size, int) else '?x' for size in shape)}{element.name}>"


def is_static(shape: Shape) -> bool:
    return all(isinstance(size, int) for size in shape)


def in_run(shape: Shape, run: int) -> tuple[int, ...]:
    return tuple(size if isinstance(size, int) else size[run] for size in shape)


def element_count(shape: Shape) -> int:
    return math.prod(size if isinstance(size, int) else max(size) for size in shape)


def array(numbers: Sequence[int]) -> str:
    return f"array<i64: {', '.join(map(str, numbers))}>" if numbers else "array<i64>"


def replaced(shape: Shape, axis: int, size: Any) -> Shape:
    return (*shape[:axis], size, *shape[axis + 1 :])


def names(values: Sequence[Value]) -> str:
    return ", ".join(value.name for value in values)


def types(values: Sequence[Value]) -> str:
    return ", ".join(value.type for value in values)


def parameters(values: Sequence[Value]) -> str:
    return ", ".join(f"{value.name}: {value.type}" for value in values)


class Draft:
    def __init__(self, rng: Random, dynamic: bool = False) -> None:
        self.rng = rng
        self.lines: list[str] = []
        self.functions: list[str] = []
        self.arguments: list[Value] = []
        self.visible: list[Value] = []
        self.symbols = [(2, 1, 3), (3, 1, 0), (2, 4, 1)] if dynamic else []
        # A few makers for each program, and not all of them, give the chains of like ops that rules look for.
        usable = [maker for maker in MAKERS if dynamic or not maker.dynamic]
        self.makers = [rng.choice(usable) for _ in range(rng.randint(2, 7))]
        self._usable = usable
        self.fuel = rng.randint(2, 10)
        self.depth = 0
        # How many loops, rolled or unrolled, are around what is being made.
        self.repeating = 0
        self._count = 0
        self._sharing = rng.choice([0.1, 0.3, 0.6])
        self._constants = rng.choice([0.1, 0.3, 0.3, 0.6, 0.9])
        self._sizes = rng.choice([(2, 3), (1, 2, 3, 4), (1, 1, 2), (2, 2, 4, 6), (1, 2, 3, 5), (0, 1, 2, 2, 3)])

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def size(self) -> int:
        return self.rng.choice(self._sizes)

    def any_size(self) -> Any:
        return self.rng.choice(self.symbols) if self.symbols and self.chance(0.5) else self.size()

    def shape(self) -> Shape:
        shape = tuple(self.any_size() for _ in range(self.rng.choice([0, 1, 1, 2, 2, 2, 3, 3, 4])))
        return shape if element_count(shape) <= MOST_ELEMENTS // 2 else shape[:2]

    def element(self, on: Kind = ANY) -> Element:
        return self.rng.choice([element for element in literals.COMMON_ELEMENTS if element.kind in on])

    def order(self, count: int, sorted_chance: float = 0.0) -> list[int]:
        return list(range(count)) if self.chance(sorted_chance) else self.rng.sample(range(count), count)

    def some_axes(self, rank: int) -> list[int]:
        return [axis for axis in range(rank) if self.chance(0.5)]

    def fresh(self, shape: Shape, element: Element) -> Value:
        self._count += 1
        return Value(f"%v{self._count}", tuple(shape), element)

    def write(self, text: str, shape: Shape, element: Element) -> Value:
        """Add an op in its own syntax. `$` stands for the result type."""
        result = self.fresh(shape, element)
        self.lines.append(f"{result.name} = {text.replace('$', result.type)}")
        self.visible.append(result)
        return result

    def op(self, name: str, operands: Sequence[Value], shape: Shape, element: Element, rest: str = "") -> Value:
        return self.op_with_results(name, operands, [(shape, element)], rest)[0]

    def op_with_results(
        self, name: str, operands: Sequence[Value], results: Sequence[tuple[Shape, Element]], rest: str = ""
    ) -> list[Value]:
        """Add an op in the generic syntax. `rest` is its regions and attributes."""
        made = [self.fresh(*result) for result in results]
        name = name if "." in name else f"stablehlo.{name}"
        self.lines.append(
            f'{names(made)} = "{name}"({names(operands)}) {rest} : ({types(operands)}) -> ({types(made)})'
        )
        self.visible += made
        return made

    def region(self, arguments: Sequence[Value], body: Callable[[], Sequence[Value]]) -> str:
        outer = self.lines, self.visible
        self.lines, self.visible = [], [*self.visible, *arguments]
        results = body()
        text = "\n".join([f"{{ ^bb0({parameters(arguments)}):", *self.lines])
        self.lines, self.visible = outer
        return f"{text}\nstablehlo.return {names(results)} : {types(results)} }}"

    def value(self, shape: Sequence[Any], element: Element) -> Value:
        shape = tuple(shape)
        if self.depth and self.chance(self._sharing) and (shared := self.existing(shape, element)):
            return shared
        if self.fuel > 0 and element_count(shape) <= MOST_ELEMENTS and len(shape) < 6 and self.chance(0.9**self.depth):
            self.fuel -= 1
            self.depth += 1
            made = self._made(shape, element)
            self.depth -= 1
            if made:
                return made
        return self.leaf(shape, element)

    def _made(self, shape: Shape, element: Element) -> Value | None:
        dynamic = not is_static(shape)
        for attempt in range(8):
            chosen = self.rng.choice(self.makers if attempt < 4 else self._usable)
            fits = element.kind in chosen.on and chosen.dynamic in (None, dynamic)
            if fits and (made := chosen.make(self, shape, element)):
                return made
        return None

    def existing(self, shape: Shape, element: Element) -> Value | None:
        found = [v for v in (*self.arguments, *self.visible) if v.shape == shape and v.element is element]
        return self.rng.choice(found) if found else None

    def leaf(self, shape: Shape, element: Element) -> Value:
        if not self.chance(self._constants):
            return self.argument(shape, element)
        if shape and is_static(shape) and not element.is_bool and self.chance(0.2):
            return self.write(f"stablehlo.iota dim = {self.rng.randrange(len(shape))} : $", shape, element)
        return self.constant(shape, element)

    def argument(self, shape: Shape, element: Element) -> Value:
        self.arguments.append(self.fresh(shape, element))
        return self.arguments[-1]

    def constant(self, shape: Shape, element: Element) -> Value:
        if is_static(shape) and self.chance(0.4):
            return self.splat(literals.nested(shape, lambda: literals.special(self.rng, element)), shape, element)
        return self.splat(literals.special(self.rng, element), shape, element)

    def splat(self, literal: Any, shape: Shape, element: Element) -> Value:
        if is_static(shape):
            return self.write(f"stablehlo.constant dense<{literal}> : $", shape, element)
        operands = [self.splat(literal, (), element), self.size_vector(shape)]
        return self.op("dynamic_broadcast_in_dim", operands, shape, element, "{broadcast_dimensions = array<i64>}")

    def with_size(self, size: Any) -> tuple[Value, int]:
        """Some tensor that has a dynamic size, and the axis."""
        found = [value for value in (*self.arguments, *self.visible) if size in value.shape]
        source = self.rng.choice(found) if found else self.argument((size,), ELEMENTS["f32"])
        return source, source.shape.index(size)

    def size_vector(self, shape: Shape) -> Value:
        """The sizes as JAX computes them."""
        parts = []
        for size in shape:
            if isinstance(size, int):
                parts.append(self.splat(size, (1,), I32))
            else:
                source, axis = self.with_size(size)
                scalar = self.op("get_dimension_size", [source], (), I32, f"{{dimension = {axis} : i64}}")
                parts.append(self.op("reshape", [scalar], (1,), I32))
        vector = self.op("concatenate", parts, (len(parts),), I32, "{dimension = 0 : i64}")
        # Shape refinement could not see through ops that took these as data.
        self.visible = [value for value in self.visible if value.element is not I32 or len(value.shape) > 1]
        return vector

    def function(self, head: str, results: Sequence[Value]) -> str:
        signature = f"func.func {head}({parameters(self.arguments)}) -> ({types(results)}) {{"
        return "\n".join([signature, *self.lines, f"func.return {names(results)} : {types(results)}", "}\n"])

    def finish(self, results: Sequence[Value]) -> Program:
        """Some values that feed the results are returned too, so that rules meet operands with other users."""
        shared = [self.rng.choice(self.visible) for _ in range(self.rng.choice([0, 0, 1, 2])) if self.visible]
        text = "".join([self.function("@main", [*results, *shared]), *self.functions])
        runs = range(DYNAMIC_RUNS if self.symbols else 0)
        return Program(text, tuple(tuple(in_run(value.shape, run) for value in self.arguments) for run in runs))

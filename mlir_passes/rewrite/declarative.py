"""Rules written as a pair of patterns. Each is compiled to plain Python matchers when it is first needed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

from mlir_passes.datatypes.elements import Element
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.movement import BroadcastInDim
from mlir_passes.ir.values import Op, Unsupported, Value
from mlir_passes.numerics import FAST, ROUNDING, Numerics
from mlir_passes.rewrite.base import Attempt, Decline, Outcome, Rule
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.patterns import Apply, Const, Guard, Pattern, Splat, Var

MIRRORED = {"EQ": "EQ", "NE": "NE", "LT": "GT", "GT": "LT", "LE": "GE", "GE": "LE"}


@dataclass(eq=False, kw_only=True)
class DeclarativeRule(Rule):
    before: Apply
    after: Pattern
    guards: tuple[Guard, ...]

    def __post_init__(self) -> None:
        bound = set(self.before.walk())
        used = [*self.after.walk(), *(argument for guard in self.guards for argument in guard.arguments)]
        for pattern in used:
            if isinstance(pattern, Var) and pattern not in bound:
                raise TypeError(f"rule {self.name} uses {pattern}, which its left side does not match")

    def level_for(self, element: Element) -> Numerics:
        level = super().level_for(element)
        # Where an inner op would give an infinity, a type that has none gives NaN, which may not vanish at `rounding`.
        if level is ROUNDING and element.is_float and not element.has_infinity:
            return FAST if any(isinstance(operand, Apply) for operand in self.before.operands) else level
        return level

    @cached_property
    def variants(self) -> list[Apply]:
        """The left side in every order of its commutative operands."""
        return [variant for variant in commuted(self.before) if isinstance(variant, Apply)]

    @cached_property
    def _matchers(self) -> dict[Apply, Callable[[Op, Builder], Outcome]]:
        return {}

    def attempts(self, producers: Sequence[type[Value]]) -> Iterator[Attempt]:
        for variant in self.variants:
            if all(map(_could_match, variant.operands, producers)) and _repeats_agree(variant, producers):
                if variant not in self._matchers:
                    self._matchers[variant] = _Compiler().compile(variant, self._rewrite)
                yield self._matchers[variant], None

    def _rewrite(self, op: Op, b: Builder, bound: dict[Pattern, Value]) -> Outcome:
        for guard in self.guards:
            if not guard.test(*[bound[argument] for argument in guard.arguments]):
                return Decline(guard.reason)
        return self.replacement(op, b, bound)

    def replacement(self, op: Op, b: Builder, bound: dict[Pattern, Value]) -> Outcome:
        result = _spread(build(self.after, op.element, op, b, bound), op, b)
        return result if result.type is op.type else Decline("the replacement has another type")


def commuted(pattern: Pattern) -> list[Pattern]:
    if not isinstance(pattern, Apply):
        return [pattern]
    found: list[Pattern] = []
    for operands in product(*map(commuted, pattern.operands)):
        found.append(Apply(pattern.view, operands, pattern.direction, pattern.has_one_user))
        if pattern.view.is_commutative or pattern.direction:
            direction = pattern.direction and MIRRORED[pattern.direction]
            found.append(Apply(pattern.view, operands[::-1], direction, pattern.has_one_user))
    return list(dict.fromkeys(found))


def _could_match(pattern: Pattern, producer: type[Value]) -> bool:
    if isinstance(pattern, Apply):
        return producer is pattern.view
    # A class that can be constant says so by overriding `splat`.
    return producer.splat is not None if isinstance(pattern, Const | Splat) else True


def _repeats_agree(pattern: Apply, producers: Sequence[type[Value]]) -> bool:
    """Operands that must be one value have one class."""
    return len(set(zip(pattern.operands, producers))) == len(set(pattern.operands))


def is_foldable(value: Value, limit: int) -> bool:
    source = value.operand if isinstance(value, BroadcastInDim) else value
    if value.splat is not None:
        return True
    if not isinstance(source, Constant):
        return False
    # A layer's own bias or scale is replaced and not copied, so wide layers come out like narrow ones.
    is_own_vector = source.size in source.shape and source.has_one_user and value.has_one_user
    return (source.stored_size <= limit or (is_own_vector and limit > 0)) and source.array is not None


class _Compiler:
    """Writes the matcher for one pattern as a run of early returns."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.names: dict[str, Any] = {"is_foldable": is_foldable}
        self.bound: dict[Pattern, str] = {}

    def compile(self, pattern: Apply, rewrite: Callable[..., Outcome]) -> Callable[[Op, Builder], Outcome]:
        self._match_operands(pattern, "op")
        bindings = ", ".join(f"{self._name(key)}: {value}" for key, value in self.bound.items())
        self.lines.append(f"return {self._name(rewrite)}(op, b, {{{bindings}}})")
        exec("def match(op, b):\n " + "\n ".join(self.lines), self.names)
        return self.names["match"]

    def _name(self, thing: Any) -> str:
        name = f"k{len(self.names)}"
        self.names[name] = thing
        return name

    def _reject_if(self, condition: str) -> None:
        self.lines.append(f"if {condition}: return None")

    def _match_operands(self, pattern: Apply, value: str) -> None:
        if pattern.direction:
            self._reject_if(f"{value}.attrs[0] != {pattern.direction!r}")
        operands = [f"{value}_{i}" for i in range(len(pattern.operands))]
        self.lines.append(f"{', '.join(operands)}, = {value}.operands")
        for operand, name in zip(pattern.operands, operands):
            self._match(operand, name)

    def _match(self, pattern: Pattern, value: str) -> None:
        if isinstance(pattern, Apply):
            self._reject_if(f"type({value}) is not {self._name(pattern.view)}")
            if pattern.has_one_user:
                self._reject_if(f"not {value}.has_one_user")
            self._match_operands(pattern, value)
        elif isinstance(pattern, Splat):
            if pattern.is_fixed:
                self._reject_if(f"{value}.splat != {self._name(pattern.value)}")
            self._reject_if(f"not {self._name(pattern.matches)}({value}.splat, {value}.type.element)")
        elif pattern in self.bound:
            self._reject_if(f"{value} is not {self.bound[pattern]}")
        elif isinstance(pattern, Const):
            self._reject_if(f"not is_foldable({value}, b.fold_limit)")
        self.bound.setdefault(pattern, value)


def build(pattern: Pattern, element: Element, root: Op, b: Builder, bound: dict[Pattern, Value]) -> Value:
    """`element` is the type that a new constant takes at this place."""
    known = bound.get(pattern)
    if isinstance(pattern, Splat):
        if known is not None and known.element is element and not pattern.either_sign:
            return known
        return _build_splat(pattern, element, root, b)
    if known is not None:
        return known
    assert isinstance(pattern, Apply)
    view = pattern.view
    built = {
        i: build(operand, element, root, b, bound)
        for i, operand in enumerate(pattern.operands)
        if not isinstance(operand, Splat)
    }
    peers = [value.element for i, value in built.items() if view is not ew.Select or i]
    operands = []
    for i, operand in enumerate(pattern.operands):
        value = built.get(i) or build(operand, peers[0] if peers else element, root, b, bound)
        operands.append(value if i in view.scalar_operands else _spread(value, root, b))
    return b.compare(pattern.direction, *operands) if pattern.direction else b.elementwise(view, *operands)


def _build_splat(pattern: Splat, element: Element, root: Op, b: Builder) -> Value:
    value = pattern.value_for(element)
    if not element.is_inexact and not (value == int(value) and element.lowest <= value <= element.highest):
        raise Unsupported(f"{value} is not a value of {element}")
    return b.splat_for(root, value, element)


def _spread(value: Value, root: Op, b: Builder) -> Value:
    """The predicate of a select and the bounds of a clamp may be scalars, which other ops do not take."""
    return value if value.shape == root.shape else b.broadcast(value, root.shape)

"""The floats whose last bit, or whose sign at zero, decides something large.

That is an integer, an index or a floor; the side of a comparison; or the side of a pole, a cut or a domain's edge.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from math import isinf

from mlir_passes.analysis.flow import Flow
from mlir_passes.analysis.ranges.values import range_of
from mlir_passes.ir.graph import Graph
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops import movement as mv
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.control import Call, ControlFlow
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.values import Op, Opaque, Result, Value


class Reach(IntEnum):
    """What matters of a value, and so how far up its sources matter."""

    # Whether it is zero, and its sign. No last bit of a factor changes those, but that of a term may.
    SIGN = 1
    # Its bits, back to the last product, whose last bits no back end promises.
    UP_TO_PRODUCTS = 2
    # What is rounded may be exactly whole, even after a product.
    ALL_THE_WAY = 3


Marks = Iterable[tuple[Sequence[Value], Reach]]

_KEEPS_SIGNS = (
    *(ew.Multiply, ew.Divide, ew.Negate, ew.Abs, ew.Sqrt, ew.Rsqrt, ew.Cbrt, ew.Tanh, ew.Convert, ew.Select),
    *(ew.Extremum, ew.Clamp, mv.Reshape, mv.Transpose, mv.BroadcastInDim, mv.Reverse, mv.Slice, mv.Concatenate),
    *(mv.Pad, mv.DynamicSlice, mv.DynamicUpdateSlice, mv.Gather),
)
_ALWAYS_POSITIVE = (ew.Exponential, ew.Logistic)


class Steps:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        # The values that only exact rewrites may touch.
        self.deciding: set[Value] = set()
        self._reaches: dict[Value, Reach] = {}
        self._inherited: dict[Value, Reach] = {}
        graph.followers.append(self._follow)
        self.find_again()

    def find_again(self) -> bool:
        """Returns whether a value that is still there has stopped deciding anything."""
        earlier, graph = [x for x in self.deciding if x.is_alive], self._graph
        self.deciding.clear()
        self._reaches.clear()
        self._inherited.clear()
        ops = graph.live_ops()
        self._flow = Flow(graph, ops)
        for op in ops:
            if op.name in _SENSITIVE or not op.type.element.is_inexact or op.several_results is not None:
                for values, reach in _decided_by(op):
                    self._mark(values, reach)
        if graph.root.name == "func.func":
            # The other functions are out of sight, and may round what they get from this one.
            for call in self._flow.calls.get(None, ()):
                self._mark(call.operands, Reach.ALL_THE_WAY)
            if str(graph.root.attributes.get("sym_visibility")) == '"private"':
                self._mark([x for block in graph.outermost for x in block.returned], Reach.ALL_THE_WAY)
        return not self.deciding.issuperset(earlier)

    def is_rounded(self, x: Value) -> bool:
        """Whether it leads to a floor or an integer, so that even the last bits of a product matter."""
        return self._reaches.get(x) is Reach.ALL_THE_WAY

    def catch_up(self) -> None:
        """Take in the edits since the last call. In the middle of a rewrite, regions may be half built."""
        while self._inherited:
            new, reach = self._inherited.popitem()
            self._mark([new], reach)

    def _follow(self, old: Value, new: Value) -> None:
        if reach := self._reaches.get(old) or self._inherited.get(old):
            self._inherited[new] = max(reach, self._inherited.get(new, reach))

    def _mark(self, values: Sequence[Value], reach: Reach) -> None:
        if reach is Reach.SIGN:
            values, reach = self._mark_signs(list(values)), Reach.UP_TO_PRODUCTS
        waiting, reaches, deciding = list(values), self._reaches, self.deciding
        ends = () if reach is Reach.ALL_THE_WAY else (DotGeneral, Convolution)
        while waiting:
            x = waiting.pop()
            if reaches.get(x, 0) >= reach or x.type.element.is_int or not x.is_alive:
                continue
            reaches[x] = reach
            deciding.add(x)
            if type(x) is Result:
                deciding.add(x.owner)
            if not isinstance(x, ends):
                waiting += self._flow.sources(x)

    def _mark_signs(self, waiting: list[Value]) -> list[Value]:
        """Returns the values whose signs take all their bits."""
        exact = []
        while waiting:
            x = waiting.pop()
            if x in self._reaches or x.type.element.is_int or x.type.element.is_bool or not x.is_alive:
                continue
            if isinstance(x, _ALWAYS_POSITIVE) or not (bounds := range_of(x)).may_be_zero:
                continue
            if not (isinstance(x, _KEEPS_SIGNS) or _adds_magnitudes(x)):
                exact.append(x)
                continue
            self._reaches[x] = Reach.SIGN
            if bounds.low < 0:
                self.deciding.add(x)
            # The sign of a sum of magnitudes follows from its terms, whatever its body computes on the way.
            waiting += x.operands  # type: ignore[attr-defined]
        return exact


def _adds_magnitudes(x: Value) -> bool:
    is_sum = isinstance(x, ew.Add) or (isinstance(x, Reduce) and x.combiner is ew.Add)
    return is_sum and all(range_of(term).low >= 0 for term in x.operands)  # type: ignore[attr-defined]


def _decided_by(op: Op) -> Marks:
    gives_integers = any(result.type.element.is_int for result in op.results)
    if op.name in _SENSITIVE and any(x.type.element.is_inexact for x in op.operands):
        return _SENSITIVE[op.name](op)
    if isinstance(op, ControlFlow | Call):
        return ()
    if gives_integers and not op.name.endswith(("get_dimension_size", "shape_of", ".dim")):
        return [(op.operands, Reach.UP_TO_PRODUCTS)]
    if isinstance(op, Opaque) and not op.results:
        return [([x for x in op.operands if x.type.element.is_bool], Reach.UP_TO_PRODUCTS)]
    return ()


def _rounding(op: Op) -> Marks:
    yield op.operands, Reach.ALL_THE_WAY


def _conversion(op: Op) -> Marks:
    if not op.element.is_inexact:
        yield op.operands, Reach.SIGN if op.element.is_bool else Reach.ALL_THE_WAY


def _comparison(op: Op) -> Marks:
    lhs, rhs = op.operands
    limits = [abs(x.splat) for x in op.operands if x.splat is not None]
    # No last bit makes a NaN or an infinity, and a choice between the two sides is their minimum or maximum.
    if lhs is rhs or any(map(isinf, limits)) or all(_picks_a_side(user, op) for user in op.users):
        return
    yield op.operands, Reach.SIGN if 0 in limits else Reach.UP_TO_PRODUCTS


def _picks_a_side(user: Op, test: Op) -> bool:
    if not isinstance(user, ew.Select):
        return False
    sides, branches = ({x if x.splat is None else x.splat for x in pair} for pair in (test.operands, user.operands[1:]))
    return sides == branches


def _jumps_at_zero(*positions: int) -> Callable[[Op], Marks]:
    return lambda op: [([op.operands[position] for position in positions], Reach.SIGN)]


def _root(op: Op) -> Marks:
    if range_of(op.operands[0]).low < 0:
        yield op.operands, Reach.SIGN


def _power(op: Op) -> Marks:
    base, exponent = op.operands
    number = exponent.splat
    if not (isinstance(number, float) and number >= 0 and number.is_integer()):
        yield [base], Reach.SIGN
    # A negative base needs a whole exponent, and zero a positive one.
    if range_of(base).low <= 0:
        yield [exponent], Reach.UP_TO_PRODUCTS


def _smooth_within(low: float, high: float) -> Callable[[Op], Marks]:
    def marks(op: Op) -> Marks:
        bounds = range_of(op.operands[-1])
        if not low < bounds.low or (bounds.high >= high and not isinf(high)):
            yield op.operands[-1:], Reach.UP_TO_PRODUCTS

    return marks


_INFINITY = float("inf")
_SENSITIVE: dict[str, Callable[[Op], Marks]] = {
    **{view.name: _rounding for view in (ew.Floor, ew.Ceil, ew.RoundNearestAfz, ew.RoundNearestEven, ew.Remainder)},
    **dict.fromkeys((ew.Convert.name, ew.BitcastConvert.name), _conversion),
    **dict.fromkeys((ew.Compare.name, "chlo.broadcast_compare"), _comparison),
    **dict.fromkeys((ew.Divide.name, "chlo.broadcast_divide"), _jumps_at_zero(1)),
    **dict.fromkeys((ew.Atan2.name, "chlo.broadcast_atan2"), _jumps_at_zero(0, 1)),
    **dict.fromkeys((ew.Sign.name, ew.Rsqrt.name, ew.Log.name), _jumps_at_zero(0)),
    **dict.fromkeys((ew.Power.name, "chlo.broadcast_power"), _power),
    **dict.fromkeys(("chlo.acos", "chlo.asin", "chlo.atanh", "chlo.erf_inv"), _smooth_within(-1, 1)),
    **dict.fromkeys(("chlo.lgamma", "chlo.digamma", "chlo.polygamma", "chlo.zeta"), _smooth_within(0, _INFINITY)),
    ew.Sqrt.name: _root,
    ew.LogPlusOne.name: _smooth_within(-1, _INFINITY),
    "chlo.acosh": _smooth_within(1, _INFINITY),
    "chlo.broadcast_remainder": _rounding,
}

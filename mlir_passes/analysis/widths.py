"""Where a program relies on the width of a type: it widens against overflow, or rounds through a narrow float."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from mlir_passes.analysis.flow import Flow
from mlir_passes.analysis.ranges.intervals import whole
from mlir_passes.analysis.ranges.values import range_of
from mlir_passes.datatypes.elements import Element
from mlir_passes.ir.loading import Loader
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops import movement as mv
from mlir_passes.ir.ops.combining import Reduction, Scatter, Sort
from mlir_passes.ir.ops.dynamic import GetDimensionSize, TakesSizes
from mlir_passes.ir.ops.products import Product
from mlir_passes.ir.ops.top_k import TopK
from mlir_passes.ir.values import Argument, Op, Value, producer_of

_GROWING = (ew.Add, ew.Subtract, ew.Multiply, ew.ShiftLeft, ew.Power, Product)
# The low bits of what these give depend on the high bits of what they read.
_READING_HIGH_BITS = (
    *(ew.Divide, ew.Remainder, ew.ShiftRightArithmetic, ew.Compare, ew.Extremum, ew.Clamp, ew.Abs, ew.Sign),
    *(Sort, TopK),
)
_MOVING = (mv.Reshape, mv.Transpose, mv.BroadcastInDim, mv.Slice, mv.Reverse, mv.Concatenate, mv.Pad, mv.Gather)


class Reliance:
    """`stand_ins` gives the type that would take the place of each that a back end lacks."""

    def __init__(self, program: Loader, ops: Sequence[Op], stand_ins: Mapping[Element, Element]) -> None:
        self._ops, self._stand_ins, self._flow = ops, stand_ins, Flow(program, ops)
        # An index or a size that is of any use fits in 32 bits.
        indices = (x for op in ops for x in _indices_of(op))
        self._indices = set(self._behind(indices, lambda x: not isinstance(x, ew.Divide | ew.Remainder)))

    def faults(self) -> Iterator[tuple[Op, str]]:
        yield from self._overflows()
        yield from self._exact_integers()
        yield from self._round_trips()

    def _overflows(self) -> Iterator[tuple[Op, str]]:
        read = [x for op in self._ops if _reads_high_bits(op) for x in op.operands if x.element.is_int]
        searched: set[Value] = set()
        for x in self._behind(read, lambda x: x.element in self._stand_ins):
            op, narrow = producer_of(x), self._stand_ins.get(x.element)
            if not (op and narrow and narrow.is_int and _may_grow(op)) or x in self._indices:
                continue
            if range_of(x).fits(narrow):
                continue
            if self._comes_from_data(x, searched, 2**31 - 1, is_bounded=range_of(x) != whole(x.element)):
                yield op, f"its result may not fit in {narrow}"

    def _comes_from_data(self, x: Value, searched: set[Value], least: int, is_bounded: bool = False) -> bool:
        """Whether the program widened a value of this size on the way to `x`, or made `x` itself."""
        sources = list(self._behind([x], lambda y: y.element in self._stand_ins and y not in searched))
        if any(_is_widened(y, least) for y in sources):
            return True
        is_given = any(isinstance(y, Argument) and y.element in self._stand_ins for y in sources)
        if is_bounded and not is_given and not any(map(_is_size, sources)) and searched.isdisjoint(sources):
            return True
        searched.update(y for y in sources if y.element in self._stand_ins and not y.is_constant)
        return False

    def _exact_integers(self) -> Iterator[tuple[Op, str]]:
        searched: set[Value] = set()
        for op in self._ops:
            if isinstance(op, ew.Convert) and op.element.is_int and op not in self._indices:
                wide, narrow = op.operand.element, self._stand_ins.get(op.operand.element)
                if not (narrow and narrow.is_float and wide.bits > narrow.bits):
                    continue
                if self._comes_from_data(op.operand, searched, 2 ** (narrow.finfo.nmant + 1) + 1):
                    yield op, f"it takes integers through {wide}, and {narrow} would round them"

    def _round_trips(self) -> Iterator[tuple[Op, str]]:
        def is_narrow(x: Value) -> bool:
            return x.element in self._stand_ins and x.element.bits < self._stand_ins[x.element].bits

        read = [x for op in self._ops if isinstance(op, ew.Convert | ew.Compare) for x in op.operands if is_narrow(x)]
        for x in self._behind(read, lambda x: is_narrow(x) and isinstance(x, _MOVING)):
            if not (isinstance(x, ew.Convert) and is_narrow(x) and x.operand.element.is_float):
                continue
            if not x.element.holds_all_of(x.operand.element):
                yield x, f"it rounds to {x.element} and back, and that rounding would be lost"

    def _behind(self, values: Iterable[Value], goes_on: Callable[[Value], bool]) -> Iterator[Value]:
        """The values and their sources, each once."""
        waiting = list(dict.fromkeys(values))
        seen = set(waiting)
        for x in waiting:
            yield x
            for source in self._flow.sources(x) if goes_on(x) else ():
                if source not in seen:
                    seen.add(source)
                    waiting.append(source)


def _indices_of(op: Op) -> Sequence[Value]:
    if isinstance(op, mv.Gather | Scatter):
        return [op.operands[len(op.operands) // 2]]
    if isinstance(op, mv.DynamicSlice | mv.DynamicUpdateSlice):
        return op.starts
    return [op.operands[index] for index in op.size_operands] if isinstance(op, TakesSizes) else ()


def _reads_high_bits(op: Op) -> bool:
    return isinstance(op, _READING_HIGH_BITS) or (isinstance(op, ew.Convert) and not op.element.is_int)


def _may_grow(op: Op) -> bool:
    if isinstance(op, ew.Convert):
        return op.operand.element.is_int and op.operand.element.bits < op.element.bits
    return isinstance(op, _GROWING) or (isinstance(op, Reduction) and op.combiner in (ew.Add, ew.Multiply))


def _is_widened(x: Value, least: int) -> bool:
    if not (isinstance(x, ew.Convert) and x.operand.element.is_int and x.operand.element.bits <= 32):
        return False
    bounds = range_of(x.operand)
    return max(bounds.high, -bounds.low) >= least and not _is_size(x.operand)


def _is_size(x: Value) -> bool:
    x = mv.unmoved(x)
    return isinstance(x, GetDimensionSize) or (isinstance(x, mv.Concatenate) and any(map(_is_size, x.operands)))

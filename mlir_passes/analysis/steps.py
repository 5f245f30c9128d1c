"""The floats whose last bit decides an integer, an index or a floor, where the least change is a large one."""

from collections.abc import Iterator

from mlir_passes.ir.graph import Graph
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops.control import Call, ControlFlow, While
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.values import Argument, Op, Opaque, Result, Value, producer_of

_ROUNDING = frozenset(op.name for op in (ew.Floor, ew.Ceil, ew.RoundNearestAfz, ew.RoundNearestEven, ew.Remainder))
_CONVERTING = frozenset({ew.Convert.name, ew.BitcastConvert.name})
# How far up a value matters. What is rounded may be exactly whole, even after a product. An order, as that of an
# argmax, is followed only up to the last product, whose last bits no back end promises.
_UP_TO_PRODUCTS, _ALL_THE_WAY = 1, 2


class Steps:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.deciding: dict[Value, int] = {}
        self._inherited: dict[Value, int] = {}
        graph.followers.append(self._follow)
        self.find_again()

    def find_again(self) -> bool:
        """Returns whether a value that is still there has stopped deciding anything."""
        earlier, graph = [x for x in self.deciding if x.is_alive], self._graph
        self.deciding.clear()
        self._inherited.clear()
        ops = graph.live_ops()
        self._calls: dict[object, list[Op]] = {}
        for op in ops:
            if isinstance(op, Call):
                self._calls.setdefault(graph.function_bodies.get(op.callee), []).append(op)
        for op in ops:
            if op.name in _ROUNDING or not op.type.element.is_inexact or op.several_results is not None:
                self._seed(op)
        if graph.root.name == "func.func":
            # The other functions are out of sight, and may round what they get from this one.
            for call in self._calls.get(None, ()):
                self._mark(call.operands, _ALL_THE_WAY)
            if str(graph.root.attributes.get("sym_visibility")) == '"private"':
                self._mark([x for block in graph.outermost for x in block.returned], _ALL_THE_WAY)
        return any(x not in self.deciding for x in earlier)

    def _seed(self, op: Op) -> None:
        gives_integers = any(result.type.element.is_int for result in op.results)
        reads_floats = any(x.type.element.is_inexact for x in op.operands)
        if reads_floats and (op.name in _ROUNDING or (gives_integers and op.name in _CONVERTING)):
            self._mark(op.operands, _ALL_THE_WAY)
        elif isinstance(op, ControlFlow | Call):
            return
        elif gives_integers and not op.name.endswith(("get_dimension_size", "shape_of", ".dim")):
            self._mark(op.operands, _UP_TO_PRODUCTS)
        elif isinstance(op, Opaque) and not op.results:
            self._mark([x for x in op.operands if x.type.element.is_bool], _UP_TO_PRODUCTS)

    def _follow(self, old: Value, new: Value) -> None:
        if reach := self.deciding.get(old) or self._inherited.get(old):
            self._inherited[new] = max(reach, self._inherited.get(new, 0))

    def catch_up(self) -> None:
        """Take in the edits since the last call. In the middle of a rewrite, regions may be half built."""
        while self._inherited:
            new, reach = self._inherited.popitem()
            self._mark([new], reach)

    def _mark(self, values: list[Value], reach: int) -> None:
        waiting, deciding = values[:], self.deciding
        while waiting:
            x = waiting.pop()
            if x.type.element.is_int or not x.is_alive or deciding.get(x, 0) >= reach:
                continue
            deciding[x] = reach
            if isinstance(x, Result):
                deciding.setdefault(x.owner, reach)
            if reach == _ALL_THE_WAY or not isinstance(x, DotGeneral | Convolution):
                waiting += self._sources(x)

    def _sources(self, x: Value) -> Iterator[Value]:
        index = x.index if isinstance(x, Argument | Result) else 0
        op = x.block.owner if isinstance(x, Argument) else producer_of(x)
        if isinstance(op, While):
            yield from (op.operands[index], op.body.returned[index])
        elif isinstance(x, Argument):
            yield from (call.operands[index] for call in self._calls.get(x.block, ()))
            yield from op.operands if isinstance(op, Opaque) else ()
        elif isinstance(op, Call) and op.callee in self._graph.function_bodies:
            yield from self._graph.function_bodies[op.callee].returned[index : index + 1]
        elif op is not None:
            yield from op.operands
            yield from (value for block in op.regions for value in block.returned)

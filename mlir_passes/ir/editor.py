"""Making ops and regions at an insertion point, and the few edits that reach beyond the op being rewritten."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from operator import attrgetter
from typing import Any

import numpy as np

from mlir_passes.bindings.codecs import Memo
from mlir_passes.bindings.dense import write_dense, write_scalar
from mlir_passes.datatypes.attributes import VERBATIM
from mlir_passes.datatypes.types import Type, tensor_type
from mlir_passes.ir.deferred import DeferredConstants, is_worth_deferring
from mlir_passes.ir.graph import Graph, Pin
from mlir_passes.ir.journal import Journal
from mlir_passes.ir.layouts import Layouts
from mlir_passes.ir.ops.arith import ArithConstant
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.values import Block, Op, Opaque, Unsupported, Value, identity_of

# The types of a region's arguments, and a function that builds its body from them and gives what it returns.
Body = tuple[Sequence[Type], Callable[[list[Value]], Sequence[Value]]]

_RAW = attrgetter("raw")


class Editor:
    """Builds before `anchor`, with the location of `source`. An op that already exists is reused."""

    anchor: Op
    source: Op

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        # What the rewrite under way has made, and what it has done to the ops that were there.
        self.built: list[Op] = []
        self.journal = Journal(graph)
        self.deferred = DeferredConstants(graph)
        self.layouts: Any = Layouts(graph) if graph.layout_sensitive else None
        self._ir, self._codecs = graph.host.ir, graph.codecs
        self._create_operation = self._ir.Operation.create
        self._scalars: dict[tuple, tuple[Any, Any]] = {}
        self._splats: dict[tuple, Any] = {}
        self._dialects = Memo(lambda name: _load_dialect(graph.root.context, name.partition(".")[0]))

    def op(
        self, view: type[Op], operands: Sequence[Value], type_: Type | Sequence[Type], *attrs: Any, regions: Any = ()
    ) -> Any:
        """Any op that has a view. `attrs` follow the order of its fields, and `regions` holds a `Body` for each."""
        if isinstance(type_, Type) and not regions and view.is_pure and not self.layouts:
            twin = self.graph.find(identity_of(view, type_, attrs, operands), self.anchor.block, self.anchor.position)
            if twin is not None:
                return twin
        attributes = None
        if attrs or view.fields:
            attributes, encoded = {}, self._codecs.encoded
            for (name, codec, _), value in zip(view.fields, attrs, strict=True):
                if value is not None:
                    attributes[name] = encoded[codec][value]
        return self._create(view, view.name, operands, type_, attrs, attributes, regions)

    def dense(self, data: np.ndarray, type_: Type) -> Value:
        """A constant op that stores `data`: all its elements, or the one of a splat."""
        # A Python float may not keep the payload of a NaN.
        if data.size == 1 and type_.size and not type_.element.is_complex and (value := data.item()) == value:
            return self.filled(value, type_)
        if is_worth_deferring(data, type_):
            op: Any = self.literal(Constant, self.deferred.placeholder(type_), type_)
            self.deferred.hold(op, data)
            return op
        raw = write_dense(self._ir, data, self._codecs.raw_elements[type_.element], type_)
        if type_.element.is_complex:
            return self._load(self._insert(Constant.name, (), [self._codecs.raw_types[type_]], {"value": raw}, 0))
        return self.literal(Constant, raw, type_)

    def filled(self, value: Any, type_: Type) -> Value:
        """A constant op whose elements all equal `value`. Most constants that rules make are of this kind."""
        element = type_.element
        if element.is_complex or not type_.size:
            return self.dense(np.full(min(type_.size, 1), value, element.dtype), type_)
        # 0.0 and -0.0 are equal as keys.
        key = (element, value or str(value))
        anchor = self.anchor
        last: Any = self._splats.get((type_, key))
        is_reusable = last and last.known_as and last.is_alive and not last.notes
        if is_reusable and last.block is anchor.block and last.position < anchor.position:
            return last
        if key not in self._scalars:
            scalar = write_scalar(self._ir, value, self._codecs.raw_elements[element], element)
            self._scalars[key] = scalar, scalar.value
        scalar, number = self._scalars[key]
        raw = self._ir.DenseElementsAttr.get_splat(self._codecs.raw_types[type_], scalar)
        op = self.literal(Constant, raw, type_)
        op.splat = number
        if not self.layouts:
            self._splats[type_, key] = op
        return op

    def literal(self, view: type[Op], raw: Any, type_: Type) -> Value:
        """A constant op of any dialect, whose value is MLIR's attribute `raw`."""
        identity = (view, type_, (raw,))
        twin = None if self.layouts else self.graph.find(identity, self.anchor.block, self.anchor.position)
        return twin or self._create(view, view.name, (), type_, (raw,), {"value": raw}, ())

    def arith_constant(self, integers: Sequence[int], type_: Type) -> Value:
        """An `arith.constant` of these elements in row-major order."""
        if type_.is_tensor:
            text = f"dense<{np.reshape(integers, type_.shape).tolist() if integers else ''}> : {type_}"
        else:
            text = f"{integers[0]} : {type_}"
        return self.literal(ArithConstant, self._codecs.encoded[VERBATIM][text], type_)

    def dense_of(self, scalar: ArithConstant) -> Value:
        """A bare number as a StableHLO constant of rank 0."""
        type_ = tensor_type((), scalar.element)
        raw = self._ir.DenseElementsAttr.get_splat(self._codecs.raw_types[type_], scalar.attrs[0])
        return self.literal(Constant, raw, type_)

    def foreign(
        self,
        name: str,
        operands: Sequence[Value],
        types: Type | Sequence[Type],
        attributes: Mapping[str, str] | None = None,
    ) -> Op:
        """An op of any dialect that has no regions. Its attributes are given as MLIR prints them."""
        raw_types = [self._codecs.raw_types[type_] for type_ in ([types] if isinstance(types, Type) else types)]
        encoded = {key: self._codecs.encoded[VERBATIM][text] for key, text in (attributes or {}).items()}
        return self._load(self._insert(name, operands, raw_types, encoded, 0))

    def hoist(self, block: Block, arguments: Sequence[Value] = (), ops: Sequence[Op] | None = None) -> list[Value]:
        """Move these ops of `block`, or all, out of it, reading `arguments`. Gives what the block returns."""
        for old, new in zip(block.arguments, arguments):
            self.replace_uses(old, new)
        self.journal.move_out(block, self.anchor, ops)
        return block.returned[:]

    def body_of(self, block: Block) -> Body:
        """A copy of `block`, for a region of a new op."""
        return [argument.type for argument in block.arguments], lambda arguments: self.inline(block, arguments)

    def inline(self, block: Block, arguments: Sequence[Value], returning: Sequence[Value] | None = None) -> list[Value]:
        """Copy the ops of `block`, effects included, reading `arguments`. Gives the copies of what it returns."""
        copies: dict[Value, Value] = dict(zip(block.arguments, arguments, strict=True))
        for op in block.operations[:-1]:
            if not isinstance(op, Pin):
                copies.update(zip(op.results, self.copy(op, copies).results))
        return [copies.get(value, value) for value in (block.returned if returning is None else returning)]

    def copy(self, op: Op, copies: dict[Value, Value]) -> Op:
        """A copy of any op, with its location and all its attributes, that reads `copies[v]` in place of each `v`."""
        if op.holds_data or op.regions:
            self.deferred.write()
        operation = op.operation.clone(self._ir.InsertionPoint(self.anchor.operation)).operation
        self._redirect(op, operation, copies)
        return self._load(operation)

    def before(self, op: Op) -> AbstractContextManager[None]:
        """Build before another op, and with its location."""
        return _Elsewhere(self, op)

    def set_operand(self, op: Op, index: int, value: Value) -> None:
        if value.type is not op.operands[index].type:
            raise TypeError(f"a {value.type} cannot replace a {op.operands[index].type}")
        self.journal.set_operand(op, index, value)

    def replace_uses(self, old: Value, new: Value) -> None:
        """Make every user of `old` read `new`, which must be defined before them all."""
        for user, index in old.uses[:]:
            self.set_operand(user, index, new)

    def restate(self, op: Op, operands: Sequence[Value], type_: Type, fields: Mapping[str, Any]) -> None:
        """Change an op in place, which is several times cheaper than to build another.

        If its result changes type or order, the rule must restate or drop every user.
        """
        if type_ is not op.type and not type_.element.is_inexact:
            raise Unsupported("the analysis of sizes knows the elements of integer tensors by position")
        for index, value in enumerate(operands):
            self.journal.set_operand(op, index, value)
        attrs = list(op.attrs)
        for name, value in fields.items():
            attrs[op.field_names.index(name)] = value
        self.journal.restate(op, type_, tuple(attrs))

    def discard(self, op: Op) -> None:
        """Have `op` erased whatever its effects, once the rewrite has left it without users."""
        self.journal.discard(op)

    def _redirect(self, op: Op, clone: Any, copies: dict[Value, Value]) -> None:
        for index, value in enumerate(op.operands):
            if value in copies:
                clone.operands[index] = copies[value].raw
        raw_blocks = [block for region in clone.regions for block in region.blocks] if op.regions else []
        for block, raw_block in zip(op.regions, raw_blocks):
            for inner, inner_clone in zip(block.operations, list(raw_block.operations)):
                if isinstance(inner, Pin):
                    inner_clone.operation.erase()
                else:
                    self._redirect(inner, inner_clone.operation, copies)

    def _load(self, operation: Any) -> Op:
        op = self.graph.load_op(operation, self.anchor.block, self.graph.position_before(self.anchor))
        self._record(op)
        return op

    def _record(self, op: Op) -> None:
        self.built.append(op)
        for block in op.regions:
            for inner in block.operations[:-1]:
                self._record(inner)

    def _insert(self, name: str, operands: Sequence[Value], raw_types: list[Any], attributes: Any, regions: int) -> Any:
        self._dialects[name]
        raws = list(map(_RAW, operands)) if operands else None
        location, point = self.source.operation.location, self._ir.InsertionPoint(self.anchor.operation)
        return self._create_operation(name, raw_types, raws, attributes, None, regions, location, point).operation

    def _create(
        self,
        view: type[Op],
        name: str,
        operands: Sequence[Value],
        type_: Type | Sequence[Type],
        attrs: tuple,
        attributes: dict | None,
        regions: Sequence[Body],
    ) -> Op:
        graph, anchor, raw_types = self.graph, self.anchor, self._codecs.raw_types
        if not isinstance(type_, Type) and len(type_) == 1:
            type_ = type_[0]
        if isinstance(type_, Type):
            operation = self._insert(name, operands, [raw_types[type_]], attributes, len(regions))
            raw = operation.result
        else:
            operation = self._insert(name, operands, [raw_types[each] for each in type_], attributes, len(regions))
            raw = list(operation.results)
        position = graph.position_before(anchor)
        op = graph.adopt(view, operation, list(operands), attrs, raw, type_, anchor.block, position)
        self.built.append(op)
        if regions:
            for region, body in zip(operation.regions, regions):
                self._fill(op, view.terminator_name, region, body)
        return op

    def _fill(self, op: Op, terminator_name: str, region: Any, body: Body) -> None:
        graph, ir, location = self.graph, self._ir, op.operation.location
        argument_types, build = body
        raw_types = [self._codecs.raw_types[type_] for type_ in argument_types]
        raw = ir.Block.create_at_start(region, raw_types, [location] * len(raw_types))
        # An op cannot gain operands, so a stand-in anchors the body until its results are known.
        ir.Operation.create(terminator_name, loc=location, ip=ir.InsertionPoint(raw))
        block = graph.load_block(raw, op)
        op.regions += (block,)
        outer, self.anchor = self.anchor, block.terminator
        try:
            terminator = self._create(Opaque, terminator_name, build(list(block.arguments)), (), (), {}, ())
        finally:
            self.anchor = outer
        self.built.pop()
        terminator.name, terminator.is_pure = terminator_name, True
        stand_in, block.terminator = block.terminator, terminator
        graph.replace(stand_in, ())


class _Elsewhere:
    """A class, since a region is rebuilt op by op and a generator would cost several times as much."""

    __slots__ = ("_editor", "_op", "_saved")

    def __init__(self, editor: Editor, op: Op) -> None:
        self._editor, self._op = editor, op

    def __enter__(self) -> None:
        editor = self._editor
        self._saved = editor.anchor, editor.source
        editor.anchor = editor.source = self._op

    def __exit__(self, *_: object) -> None:
        self._editor.anchor, self._editor.source = self._saved


def _load_dialect(context: Any, name: str) -> None:
    try:
        context.get_dialect_descriptor(name)
    except ValueError:
        if not context.allow_unregistered_dialects:
            raise Unsupported(f"these bindings lack the {name} dialect") from None

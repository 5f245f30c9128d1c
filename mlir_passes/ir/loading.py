"""Giving each MLIR op its typed view."""

from collections.abc import Sequence
from math import inf
from typing import Any

import mlir_passes.ir.ops  # noqa: F401  (registers the views)
from mlir_passes.bindings.codecs import Codecs
from mlir_passes.bindings.dense import complex_literal
from mlir_passes.bindings.host import host_of
from mlir_passes.datatypes.types import NO_TYPE, Type
from mlir_passes.ir.lazy import lazy
from mlir_passes.ir.ops.memory import Bitcast
from mlir_passes.ir.values import VIEWS, Argument, Block, Op, Opaque, Position, Result, Value

# Attributes that say something about a result without constraining how it is computed.
DIM_NAMES = "mlir_passes.dim_names"
NOTES = frozenset({DIM_NAMES})
LAYOUT_HINTS = frozenset({"result_layout", "xla_shape"})
_HINTS = NOTES | LAYOUT_HINTS

_PURE_WITHOUT_VIEW = frozenset(
    f"stablehlo.{name}"
    for name in ("cholesky", "fft", "select_and_scatter", "triangular_solve", "uniform_dequantize", "uniform_quantize")
)
_TERMINATORS = frozenset({"stablehlo.return", "func.return", "shape.assuming_yield", "tensor.yield"})


class Loader:
    """Holds the view of every op under `root`. An attribute that is neither a field nor a hint makes an op opaque."""

    _keeps_attributes = True

    def __init__(self, root: Any, layout_sensitive: bool = False) -> None:
        self.root, self.host, self.layout_sensitive = root, host_of(root), layout_sensitive
        self.codecs = Codecs(self.host.ir, root.context)
        # An erased value stays here until MLIR reuses its address.
        self.values: dict[Any, Any] = {}
        self._block_views: dict[Any, Block] = {}
        self.blocks: list[Block] = []
        self.has_dynamic_shapes = False
        self._early_uses: list[tuple[Op, int]] = []
        self.outermost = self.load_regions(root, None)
        self.largest_rank = max((type_.rank for type_ in self.codecs.types.values()), default=0)

    def view_of(self, operation: Any) -> Op:
        results = operation.results
        if len(results):
            value = self.values[results[0]]
            return value.owner if type(value) is Result else value
        candidates = self._block_views[operation.block].resultless
        return next(op for op in candidates if op.is_alive and op.operation == operation)

    @lazy
    def function_bodies(self) -> dict[str, Block]:
        """The body of each function of the module, by the text that a call names it with."""
        ir = self.host.ir
        return {
            str(ir.FlatSymbolRefAttr.get(op.operation.attributes["sym_name"].value, self.root.context)): op.regions[0]
            for block in self.outermost
            for op in block.operations
            if op.name == "func.func" and op.regions
        }

    def live_ops(self) -> list[Op]:
        """Every op in the order of the text: each one before those in its regions."""
        found: list[Op] = []
        stack = [iter(block.operations) for block in reversed(self.outermost)]
        while stack:
            for op in stack[-1]:
                found.append(op)
                if op.regions:
                    stack += [iter(block.operations) for block in reversed(op.regions)]
                    break
            else:
                stack.pop()
        return found

    def live_blocks(self) -> list[Block]:
        """Outer blocks come before those inside them."""
        live = [block for block in self.blocks if block.owner is None or block.owner.is_alive]
        return sorted(live, key=lambda block: block.depth)

    def load_regions(self, operation: Any, owner: Op | None) -> tuple[Block, ...]:
        blocks = tuple(self.load_block(block, owner) for region in operation.regions for block in region.blocks)
        if self._early_uses:
            self._resolve_early_uses()
        return blocks

    def load_block(self, raw: Any, owner: Op | None) -> Block:
        block = Block(raw, owner, self)
        self.blocks.append(block)
        self._block_views[raw] = block
        types, values = self.codecs.types, self.values
        block.arguments = [Argument(value, types[value.type], block, i) for i, value in enumerate(raw.arguments)]
        for argument in block.arguments:
            values[argument.raw] = argument
        load = self.load_op
        for index, view in enumerate(raw.operations):
            block.terminator = load(view.operation, block, (index, inf))
        return block

    def load_op(self, operation: Any, block: Block, position: Position) -> Op:
        values, raw_operands = self.values, operation.operands
        count = len(raw_operands)
        try:
            # Indexing is several times faster than iterating.
            if count == 1:
                operands = [values[raw_operands[0]]]
            elif count == 2:
                operands = [values[raw_operands[0]], values[raw_operands[1]]]
            else:
                operands = [values[raw_operands[i]] for i in range(count)]
        except KeyError:
            return self._load_before_operands(operation, block, position)

        name = operation.name
        view = VIEWS.get(name)
        if view and view.is_simple:
            raw = operation.result
        elif len(raw_results := operation.results) == 1:
            raw = raw_results[0]
        else:
            raw = list(raw_results)
        types = self.codecs.types
        type_ = [types[result.type] for result in raw] if type(raw) is list else types[raw.type]

        if view and not view.fields and not len(operation.attributes):
            op = self.adopt(view, operation, operands, (), raw, type_, block, position)
        elif view and (decoded := self._decode(view, operation, type_)):
            op = self.adopt(view, operation, operands, decoded[0], raw, type_, block, position)
            op.notes = decoded[1] or None
            if view is Bitcast and not self.layout_sensitive:
                _fix_layout(operands[0])
        else:
            op = self.adopt(Opaque, operation, operands, (), raw, type_, block, position)
            op.name = name
            op.is_pure = view.is_pure if view else is_pure_without_view(name)
        if not (view and view.is_simple) and len(operation.regions):
            op.regions = self.load_regions(operation, op)
        return op

    def adopt(
        self,
        view: type[Op],
        operation: Any,
        operands: list[Value],
        attrs: tuple,
        raw: Any,
        type_: Type | Sequence[Type],
        block: Block,
        position: Position,
    ) -> Op:
        """Record an op whose parts are already decoded. `raw` and `type_` are sequences unless it has one result."""
        if isinstance(type_, Type):
            op = self.values[raw] = view(operation, operands, attrs, raw, type_, block, position)
            is_regular = type_.is_regular
        else:
            # The numerics level of a rule follows `type`, so a float result must not hide behind an integer one.
            richest = max(type_, key=lambda each: each.element.is_inexact + each.element.is_complex, default=NO_TYPE)
            op = view(operation, operands, attrs, None, richest, block, position)
            op.several_results = tuple([Result(result, type_[i], op, i) for i, result in enumerate(raw)])
            if not raw:
                block.resultless.append(op)
            self.values.update(zip(raw, op.several_results))
            is_regular, type_ = all(each.is_regular for each in type_), richest
        block.members.append(op)
        index = 0
        for value in operands:
            value.use_count += 1
            value.recorded_uses.append((op, index))
            index += 1  # noqa: SIM113  (`enumerate` costs more than the rest of the loop)
            if not value.type.is_regular:
                is_regular = False
        if not (is_regular or _fits_irregular_types(op)) or not view.describes(operands, type_, attrs):
            self._hide(op)
        return op

    def _hide(self, op: Op) -> None:
        _make_opaque(op)

    def _decode(self, view: type[Op], operation: Any, type_: Any) -> tuple[tuple, dict | None] | None:
        """The fields and the notes of an op, or None if it has an attribute that its view would lose."""
        attributes = operation.attributes
        others = len(attributes)
        if view.holds_data:
            if not type_.is_plain:
                return None
            fields = [complex_literal(operation) if type_.element.is_complex else attributes["value"]]
            others -= 1
        else:
            fields = []
            for name, codec, default in view.fields:
                raw = attributes.get(name)
                if raw is None:
                    fields.append(default)
                    continue
                others -= 1
                try:
                    fields.append(self.codecs.decoded[codec][raw])
                except (ValueError, TypeError):  # a form of the attribute from a later StableHLO
                    return None
        if not others:
            return tuple(fields), None
        hints = [name for name in _HINTS if name in attributes]
        if len(hints) < others and self._keeps_attributes:
            return None
        return tuple(fields), {name: attributes[name] for name in hints if name in NOTES}

    def _load_before_operands(self, operation: Any, block: Block, position: Position) -> Op:
        """Outside straight-line code, an op may come before the one that defines its operand."""
        results = list(operation.results)
        types = [self.codecs.types[result.type] for result in results]
        raw, type_ = (results[0], types[0]) if len(results) == 1 else (results, types)
        operands: list[Value] = [Argument(operand, NO_TYPE, block, -1) for operand in operation.operands]
        op = self.adopt(Opaque, operation, operands, (), raw, type_, block, position)
        op.name = operation.name
        self._early_uses += [(op, index) for index in range(len(operands))]
        op.regions = self.load_regions(operation, op)
        return op

    def _resolve_early_uses(self) -> None:
        waiting = []
        for op, index in self._early_uses:
            value = self.values.get(op.operands[index].raw)
            if value is None:
                waiting.append((op, index))
                continue
            op.operands[index] = value
            value.use_count += 1
            value.recorded_uses.append((op, index))
        self._early_uses = waiting


class Survey(Loader):
    """Views for reading alone. Nothing will be rewritten, so every op that has a view gets it."""

    _keeps_attributes = False

    def __init__(self, root: Any) -> None:
        super().__init__(root, layout_sensitive=True)

    def _hide(self, op: Op) -> None:
        pass


def is_pure_without_view(name: str) -> bool:
    return name in _PURE_WITHOUT_VIEW or name in _TERMINATORS or name.startswith(("chlo.", "arith."))


def _fits_irregular_types(op: Op) -> bool:
    """Mark an op that has dynamic shapes, and tell whether its view may stand for it."""
    is_plain, has_static_result = True, False
    for value in (*op.results, *op.operands):
        op.is_static &= value.type.is_static
        is_plain &= value.type.is_plain
    for value in op.results:
        has_static_result |= value.type.is_static
    if not op.is_static:
        op.block.graph.has_dynamic_shapes = True
    if not op.takes_any_type and not is_plain:
        return False
    # A rule for static shapes follows operands upward, and must not meet a dynamic size on the way.
    return op.is_static or op.reads_dynamic_shapes or not has_static_result


def _fix_layout(value: Value) -> None:
    """A bitcast reads memory, so the layout of its operand is no hint."""
    op = value.owner if isinstance(value, Result) else value
    if isinstance(op, Op):
        _make_opaque(op)


def _make_opaque(op: Op) -> None:
    name, is_pure = op.name, op.is_pure
    op.__class__ = Opaque
    op.name, op.is_pure = name, is_pure

"""Giving each MLIR op its typed view."""

from collections.abc import Sequence
from math import inf
from typing import Any, TypeVar

import mlir_passes.ir.ops  # noqa: F401  (registers the views)
from mlir_passes.bindings.codecs import Codecs
from mlir_passes.bindings.dense import complex_literal
from mlir_passes.bindings.host import host_of
from mlir_passes.datatypes.types import NO_TYPE, Type
from mlir_passes.ir.attribute_policies import BINDING, LAYOUT_HINTS, POLICIES
from mlir_passes.ir.lazy import lazy
from mlir_passes.ir.ops.memory import Bitcast
from mlir_passes.ir.values import FACTORS, VIEWS, Argument, Block, Op, Opaque, Position, Result, Value

Analysis = TypeVar("Analysis")

_PURE_WITHOUT_VIEW = frozenset(
    f"stablehlo.{name}"
    for name in ("cholesky", "fft", "select_and_scatter", "triangular_solve", "uniform_dequantize", "uniform_quantize")
) | {"sdy.sharding_constraint", "sdy.reshard"}
_TERMINATORS = frozenset({"stablehlo.return", "func.return", "shape.assuming_yield", "tensor.yield"})


class Loader:
    """Holds the view of every op under `root`. An attribute with neither a field nor a policy makes an op opaque."""

    _hides_ops = True

    def __init__(self, root: Any, layout_sensitive: bool = False) -> None:
        self.root, self.host, self.layout_sensitive = root, host_of(root), layout_sensitive
        self.codecs = Codecs(self.host.ir, root.context)
        # An erased value stays here until MLIR reuses its address.
        self.values: dict[Any, Any] = {}
        self._block_views: dict[Any, Block] = {}
        self.blocks: list[Block] = []
        self.has_dynamic_shapes = self.has_binding_notes = self.has_bitcasts = False
        self._analyses: dict[type, Any] = {}
        self._early_uses: list[tuple[Op, int]] = []
        self.outermost = self.load_regions(root, None)
        self.largest_rank = max((type_.rank for type_ in self.codecs.types.values()), default=0)

    def analysis(self, kind: type[Analysis]) -> Analysis:
        """The graph's one instance of `kind`, made on first use."""
        if kind not in self._analyses:
            self._analyses[kind] = kind()
        return self._analyses[kind]

    def view_of(self, operation: Any) -> Op:
        results = operation.results
        if len(results):
            value = self.values[results[0]]
            return value.owner if type(value) is Result else value
        candidates = self._block_views[operation.block].resultless
        return next(op for op in candidates if op.is_alive and op.operation == operation)

    @lazy
    def largest_size(self) -> int:
        return max((size or 0 for type_ in self.codecs.types.values() for size in type_.shape), default=0)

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

    def close(self) -> None:
        """Free the views. Without their cycles, that happens at once and not in the garbage collector."""
        for value in self.values.values():
            value.recorded_uses = None
            if type(value) is Result:
                value.owner.several_results = None
        for block in self.blocks:
            for argument in block.arguments:
                argument.recorded_uses = []
            vars(block).clear()
        self.values.clear()
        self._analyses.clear()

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
            self.has_bitcasts |= view is Bitcast
        else:
            op = self.adopt(Opaque, operation, operands, (), raw, type_, block, position)
            op.name = name
            op.is_pure = view.is_pure if view else is_pure_without_view(name) or _states_factors(operation)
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
            result_types, is_regular = None, type_.is_regular
        else:
            result_types, is_regular = type_, all(each.is_regular for each in type_)
            # The numerics level of a rule follows `type`, so a float result must not hide behind an integer one.
            type_ = max(type_, key=lambda each: each.element.is_inexact + each.element.is_complex, default=NO_TYPE)
        for value in operands:
            if not value.type.is_regular:
                is_regular = False
        fits = is_regular or _fits_irregular_types(view, operands, (type_,) if result_types is None else result_types)
        if (fits and view.describes(operands, type_, attrs)) or not self._hides_ops or issubclass(view, Opaque):
            op = view(operation, operands, attrs, raw, type_, block, position)
        else:
            op = Opaque(operation, operands, attrs, raw, type_, block, position)
            op.name, op.is_pure = view.name, view.is_pure
        if result_types is None:
            self.values[raw] = op
        else:
            op.raw = None
            op.several_results = tuple([Result(result, result_types[i], op, i) for i, result in enumerate(raw)])
            if not raw:
                block.resultless.append(op)
            self.values.update(zip(raw, op.several_results))
        block.members.append(op)
        index = 0
        for value in operands:
            value.use_count += 1
            value.recorded_uses.append((op, index))
            index += 1  # noqa: SIM113  (`enumerate` costs more than the rest of the loop)
        if not is_regular:
            op.is_static = all(value.type.is_static for value in (*op.results, *operands))
            self.has_dynamic_shapes |= not op.is_static
        return op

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
        known = [name for name in POLICIES if name in attributes]
        if not BINDING.isdisjoint(known):
            self.has_binding_notes = True
            # No policy says what such an attribute means for a call, a loop, several results or another dialect.
            if view.takes_any_type or not isinstance(type_, Type) or not view.name.startswith("stablehlo."):
                others += 1
        if len(known) < others and self._hides_ops:
            return None
        return tuple(fields), {name: attributes[name] for name in known if name not in LAYOUT_HINTS}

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

    _hides_ops = False

    def __init__(self, root: Any) -> None:
        super().__init__(root, layout_sensitive=True)


def is_pure_without_view(name: str) -> bool:
    return name in _PURE_WITHOUT_VIEW or name in _TERMINATORS or name.startswith(("chlo.", "arith."))


def _states_factors(operation: Any) -> bool:
    attributes = operation.attributes
    return (
        FACTORS in attributes and str(attributes.get("has_side_effect")) != "true" and operation.name.endswith("_call")
    )


def _fits_irregular_types(view: type[Op], operands: list[Value], result_types: Sequence[Type]) -> bool:
    types = [*result_types, *(value.type for value in operands)]
    if not view.takes_any_type and not all(each.is_plain for each in types):
        return False
    # A rule for static shapes follows operands upward, and must not meet a dynamic size on the way.
    has_static_result = any(each.is_static for each in result_types)
    return view.reads_dynamic_shapes or not has_static_result or all(each.is_static for each in types)

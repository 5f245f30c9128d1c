"""Taking Shardy's annotations out of the way of the rules, and putting them back.

A sharding on an op becomes a constraint after it, so that the op is plain. A program for an explicit mesh states the
sharding of nearly every value, and most of those only repeat what the operands imply. They are dropped, the commit path
holds each rewrite to them, and at the end each op is given the sharding that its operands imply.
"""

from typing import Any

from mlir_passes.analysis.shardings.values import CONSTRAINTS, Shardings, mesh_of, shardings_of, stated_text
from mlir_passes.bindings.host import host_of
from mlir_passes.bindings.native import operations_in
from mlir_passes.datatypes.sharding import can_serve_as
from mlir_passes.ir.builder import OpBuilder
from mlir_passes.ir.graph import Graph
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.movement import BroadcastInDim, Reshape, Transpose
from mlir_passes.ir.values import VIEWS, Op, Opaque

_CONSTRAINT, _ATTRIBUTE = CONSTRAINTS[0], "sdy.sharding"
# Marks a constraint that stands for an attribute.
_LIFTED = "mlir_passes.lifted"
_ONE_VALUE, _PER_VALUE = "#sdy.sharding", "#sdy.sharding_per_value"
# The users that tell Shardy how a repeated or constant operand is split.
_PASSING_BACK = (Elementwise, BroadcastInDim, Reshape, Transpose)


class Annotations:
    def __init__(self, root: Any) -> None:
        self._root, self._ir = root, host_of(root).ir
        self._is_explicit = self._has_lifted = self._prefers_attributes = False
        if mesh_of(root) is not None:
            self._lift()

    def drop_implied(self, graph: Graph) -> None:
        shardings = shardings_of(graph) if self._is_explicit else None
        if shardings is None:
            return
        shardings.is_explicit = True
        for op in graph.live_ops():
            if op.name == _CONSTRAINT and op.use_count and _is_implied(op, shardings):
                graph.replace(op, op.operands[:])
            elif op.is_alive:
                shardings.derived.update(shardings.derive_all([op]))

    def restore(self) -> None:
        if self._is_explicit:
            self._state_implied()
        for operation in operations_in(self._root) if self._has_lifted else ():
            if operation.name == _CONSTRAINT and _LIFTED in operation.attributes:
                self._lower(operation)

    def _lift(self) -> None:
        ir, context = self._ir, self._root.context
        working = constraints = lifted = 0
        for operation in operations_in(self._root):
            if operation.name == "sdy.constant":
                operation = self._as_stablehlo(operation)
            view, attributes = VIEWS.get(operation.name), operation.attributes
            constraints += operation.name == _CONSTRAINT
            if view is None or view.takes_any_type or len(operation.results) != 1:
                continue
            result = operation.result
            working += not view.holds_data and bool(getattr(result.type, "rank", 0))
            text = str(attributes.get(_ATTRIBUTE))
            if text.startswith(_PER_VALUE) and any(result.uses):
                sharding = ir.Attribute.parse(_ONE_VALUE + text[len(_PER_VALUE) + 2 : -2], context)
                stated = {"sharding": sharding, _LIFTED: ir.UnitAttr.get(context)}
                point = ir.InsertionPoint.after(operation)
                new = ir.Operation.create(
                    _CONSTRAINT, [result.type], [result], stated, loc=operation.location, ip=point
                )
                result.replace_all_uses_except(new.result, new.operation)
                del attributes[_ATTRIBUTE]
                lifted += 1
        # With a handful, it cannot be told from a program whose author placed each one.
        self._is_explicit = 3 * (constraints + lifted) > 2 * working and (lifted > 0 or constraints > 2)
        self._has_lifted, self._prefers_attributes = lifted > 0, lifted > constraints

    def _as_stablehlo(self, constant: Any) -> Any:
        if "complex" in str(constant.result.type):
            return constant
        attributes = {name: constant.attributes[name] for name in constant.attributes.keys()}  # noqa: SIM118
        point, types = self._ir.InsertionPoint(constant), [constant.result.type]
        new = self._ir.Operation.create("stablehlo.constant", types, [], attributes, loc=constant.location, ip=point)
        constant.result.replace_all_uses_with(new.result)
        constant.erase()
        return new.operation

    def _state_implied(self) -> None:
        graph = Graph(self._root)
        shardings, b = shardings_of(graph), OpBuilder(graph)
        marks = {_LIFTED: "unit"} if self._prefers_attributes else {}
        for block in graph.live_blocks() if shardings else ():
            ops = block.operations
            for op, following in zip(ops, ops[1:]):  # noqa: RUF007
                sharding = shardings.of(op) if shardings and op.several_results is None else None
                if not shardings or not sharding or None in sharding or isinstance(op, Opaque):
                    continue
                uses = op.uses[:]
                if not any(user.name == _CONSTRAINT for user, _ in uses) and not shardings.is_local(op):
                    b.anchor, b.source = following, op
                    new = b.foreign(_CONSTRAINT, [op], op.type, {"sharding": shardings.mesh.write(sharding), **marks})
                    for user, index in uses:
                        graph.set_operand(user, index, new)
        graph.close()

    def _lower(self, constraint: Any) -> None:
        """It stays a constraint if its operand has other users, or is not the result of a plain op."""
        del constraint.attributes[_LIFTED]
        value = constraint.operands[0]
        source = getattr(value.owner, "operation", None)
        view = VIEWS.get(source.name) if source else None
        if source is None or view is None or view.takes_any_type or len(source.results) != 1:
            return
        if _ATTRIBUTE not in source.attributes and len(list(value.uses)) == 1:
            text = f"{_PER_VALUE}<[{str(constraint.attributes['sharding']).removeprefix(_ONE_VALUE)}]>"
            source.attributes[_ATTRIBUTE] = self._ir.Attribute.parse(text, source.context)
            constraint.result.replace_all_uses_with(value)
            constraint.erase()


def _is_implied(constraint: Op, shardings: Shardings) -> bool:
    x = constraint.operands[0]
    stated, derived = shardings.mesh.read(stated_text(constraint) or ""), shardings.of(x)
    if stated is None or derived is None or not can_serve_as(derived, stated):
        return False
    users = constraint.users
    # Before another constraint, it says that the op comes first and the change of sharding after.
    if x.rank and any(user.name == _CONSTRAINT for user in users) and not x.is_constant and stated_text(x) is None:
        return False
    if all(found is not None or not split for found, split in zip(derived, stated)):
        return True
    return all(isinstance(user, _PASSING_BACK) for user in users)

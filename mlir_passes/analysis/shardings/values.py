"""The sharding of each value of a graph, as far as the stated ones decide it."""

import re
from collections import ChainMap
from collections.abc import Iterable, Mapping
from typing import Any

from mlir_passes.analysis.shardings.ops import Derived, derive
from mlir_passes.bindings.native import operations_in
from mlir_passes.datatypes.sharding import Mesh, Sharding
from mlir_passes.ir.ops.control import Call, ControlFlow
from mlir_passes.ir.values import Argument, Op, Opaque, Value, producer_of

CONSTRAINTS = ("sdy.sharding_constraint", "sdy.reshard")
_UNKNOWN = Derived(None)


def mesh_of(root: Any) -> Mesh | None:
    """The largest mesh of the module that `root` is, or is in. Shardings on any other are taken as unknown."""
    module = _module_of(root)
    children = [view.operation for view in module.regions[0].blocks[0].operations] if module else []
    attributes = [op.attributes for op in children if op.name == "sdy.mesh" and "mesh" in op.attributes]
    meshes = [Mesh.parse(f"@{each['sym_name'].value}", str(each["mesh"])) for each in attributes]
    if not meshes and _partitions(module) > 1:
        # While JAX lowers a function, each sharding holds its mesh.
        stated = {str(op.attributes.get("sharding")) for op in operations_in(root) if op.name in CONSTRAINTS}
        meshes = [Mesh.parse(text, text) for each in sorted(stated) for text in re.findall(r"mesh<[^>]*>", each)]
    return max(meshes, key=lambda mesh: mesh.devices, default=None)


def stated_text(x: Value) -> str | None:
    """The sharding that a constraint gives its result, or a function its argument, as MLIR prints it."""
    attribute = None
    if isinstance(x, Op) and x.name in CONSTRAINTS:
        attribute = x.operation.attributes.get("sharding")
    elif isinstance(x, Argument):
        owner = x.block.raw.owner.operation
        entries = owner.attributes.get("arg_attrs") if owner.name == "func.func" else None
        if entries is not None and x.index < len(entries) and "sdy.sharding" in entries[x.index]:
            attribute = entries[x.index]["sdy.sharding"]
    return None if attribute is None else str(attribute)


class Shardings:
    def __init__(self, graph: Any, mesh: Mesh) -> None:
        self.mesh = mesh
        # The program states the sharding of each value, so that a rewrite may change none.
        self.is_explicit = False
        self.derived: dict[Value, Derived] = {}
        self.derived = self.derive_all(graph.live_ops())

    def of(self, x: Value, derived: Mapping[Value, Derived] | None = None) -> Sharding | None:
        if not x.type.is_plain:
            return None
        if not x.rank:
            return ()
        op = producer_of(x)
        if op is None:
            return self.mesh.read(stated_text(x) or "")
        return (self.derived if derived is None else derived).get(op, _UNKNOWN).sharding

    def derive_all(self, ops: Iterable[Op]) -> dict[Value, Derived]:
        """Work these out afresh, in this order, and leave what is known as it is."""
        found: dict[Value, Derived] = {}
        known = ChainMap(found, self.derived)
        for op in ops:
            found[op] = self._derive(op, known)
        return found

    def sent_by(self, ops: Iterable[Op]) -> int:
        return sum(self.derived.get(op, _UNKNOWN).sent for op in ops)

    def is_local(self, op: Op) -> bool:
        """Whether it is in a manual computation over the whole mesh, where each device has values of its own."""
        owner = op.block.owner
        while owner is not None and owner.name != "sdy.manual_computation":
            owner = owner.block.owner
        manual = str(owner.operation.attributes.get("manual_axes")) if owner else ""
        return owner is not None and all(f'"{axis}"' in manual for axis in self.mesh.sizes)

    def _derive(self, op: Op, known: Mapping[Value, Derived]) -> Derived:
        if op.name in CONSTRAINTS:
            return Derived(self.mesh.read(stated_text(op) or ""))
        if isinstance(op, Opaque | ControlFlow | Call) or len({result.shape for result in op.results}) != 1:
            return _UNKNOWN
        operands = [sharding for x in op.operands if (sharding := self.of(x, known)) is not None]
        return derive(op, operands, self.mesh) if len(operands) == len(op.operands) else _UNKNOWN


class _Slot:
    is_filled = False
    shardings: Shardings | None = None


def shardings_of(graph: Any) -> Shardings | None:
    """None for a program that has no mesh and runs on one device."""
    slot = graph.analysis(_Slot)
    if not slot.is_filled:
        mesh = mesh_of(graph.root)
        if (mesh and mesh.sizes) or _partitions(_module_of(graph.root)) > 1:
            slot.shardings = Shardings(graph, mesh or Mesh("", {}))
        slot.is_filled = True
    return slot.shardings


def _partitions(module: Any) -> int:
    return getattr(module.attributes.get("mhlo.num_partitions"), "value", 1) if module else 1


def _module_of(root: Any) -> Any:
    while root is not None and root.name != "builtin.module":
        root = root.parent
    return root

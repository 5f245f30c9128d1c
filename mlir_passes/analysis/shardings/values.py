"""The sharding of each value of a graph, as far as the stated ones decide it."""

import re
from collections import ChainMap
from collections.abc import Iterable, Mapping, MutableMapping, Sequence
from typing import Any

from mlir_passes.analysis.shardings.inference import Inference
from mlir_passes.analysis.shardings.ops import Conflict, Derived, derive, joined
from mlir_passes.bindings.native import operations_in
from mlir_passes.datatypes.sharding import Mesh, Sharding
from mlir_passes.ir.ops.control import Call, ControlFlow, While
from mlir_passes.ir.values import Argument, Op, Opaque, Value, producer_of

CONSTRAINTS = ("sdy.sharding_constraint", "sdy.reshard")
_UNKNOWN = Derived(None)
_OTHER_STATEMENTS = frozenset({"sdy.sharding", "mhlo.sharding"})
# A loop's body is read twice, and so is each loop in it.
_DEEPEST_NEST = 6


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
        self._graph = graph
        self._inference: Inference | None = None
        self.derived: dict[Value, Derived] = {}
        self.derived = self.derive_all(graph.live_ops())

    @property
    def is_split(self) -> bool:
        """A mesh of one device sends nothing."""
        return self.mesh.devices > 1 or not self.mesh.sizes

    def infer(self) -> None:
        """Follow shardings also backward, and through loops and calls. That is a likely outcome, and no promise."""
        if self.is_explicit or not self.mesh.sizes:
            return
        ops = self._graph.live_ops()
        stated, wanted = dict[Value, Sharding | None](), dict[Value, Sharding | None]()
        for x in [*ops, *(x for body in self._graph.function_bodies.values() for x in body.arguments)]:
            if text := stated_text(x):
                stated[x] = self.mesh.read(text)
        for op in ops:
            if op.name == "sdy.manual_computation" or not _OTHER_STATEMENTS.isdisjoint(op.operation.attributes.keys()):
                wanted |= {x: None for x in (*op.operands, *op.results) if x.type.is_plain}
            for x, entry in zip(
                op.regions[0].returned if op.regions else (), op.operation.attributes.get("res_attrs") or ()
            ):
                if "sdy.sharding" in entry:
                    wanted[x] = self.mesh.read(str(entry["sdy.sharding"]))
        self._inference, self.derived = Inference(self._graph, stated, wanted), {}
        self.derived = self.derive_all(ops)

    def of(self, x: Value, derived: Mapping[Value, Derived] | None = None) -> Sharding | None:
        if not x.type.is_plain:
            return None
        if not x.rank:
            return ()
        known = self.derived if derived is None else derived
        if found := known.get(x) or known.get(producer_of(x) or x):
            return found.sharding
        if text := stated_text(x):
            return self.mesh.read(text)
        return self._inference.of(x) if self._inference and isinstance(x, Argument) else None

    def derive_all(self, ops: Iterable[Op]) -> dict[Value, Derived]:
        """Work these out afresh, in this order, and leave what is known as it is."""
        found: dict[Value, Derived] = {}
        known = ChainMap(found, self.derived)
        for op in ops:
            if op not in found:
                found[op] = self._derive(op, known)
        return found

    def sent_by(self, ops: Iterable[Op], is_certain: bool = False) -> int:
        """What an operand that must be split anew costs is a guess, and is left out if the count `is_certain`."""
        found = (
            self.derived.get(each, _UNKNOWN) for op in ops for each in (_with_inner(op) if self._inference else [op])
        )
        return sum(each.sent for each in found if each.sharding is not None or not is_certain)

    def is_local(self, op: Op) -> bool:
        """Whether it is in a manual computation over the whole mesh, where each device has values of its own."""
        owner = op.block.owner
        while owner is not None and owner.name != "sdy.manual_computation":
            owner = owner.block.owner
        manual = str(owner.operation.attributes.get("manual_axes")) if owner else ""
        return owner is not None and all(f'"{axis}"' in manual for axis in self.mesh.sizes)

    def _derive(self, op: Op, known: MutableMapping[Value, Derived]) -> Derived:
        if op.name in CONSTRAINTS:
            return Derived(self.mesh.read(stated_text(op) or ""))
        if self._inference and isinstance(op, ControlFlow):
            return self._of_regions(op, known)
        operands = [sharding for x in op.operands if (sharding := self.of(x, known)) is not None]
        is_whole = len(operands) == len(op.operands)
        if isinstance(op, Opaque | ControlFlow | Call) or len({result.shape for result in op.results}) != 1:
            if self._inference is None or not op.results:
                return _UNKNOWN
            for x in op.results:
                known[x] = Derived(self._inference.of(x) if x.type.is_plain else None)
            is_local = isinstance(op, Call) or (is_whole and not any(map(any, operands)))
            return known[op.results[0]] if is_local else _UNKNOWN
        derived = derive(op, operands, self.mesh) if is_whole else _UNKNOWN
        if self._inference and derived.sharding and not any(derived.sharding) and not op.is_constant:
            # Its readers may have it made in parts.
            likely = self._inference.of(op.results[0])
            return derived._replace(sharding=likely) if likely is None or any(likely) else derived
        return derived

    def _of_regions(self, op: ControlFlow, known: MutableMapping[Value, Derived]) -> Derived:
        """A loop's state has the splits that it starts with, and those that a trip gives it."""
        state = [[self.of(x, known)] for x in op.operands] if isinstance(op, While) else [[] for _ in op.results]
        for _ in range(2 if isinstance(op, While) and op.block.depth <= _DEEPEST_NEST else 1):
            before = list(map(_common, state))
            for block in op.regions:
                known.update({x: Derived(sharding) for x, sharding in zip(block.arguments, before)})
                for inner in block.operations:
                    known[inner] = self._derive(inner, known)
            for block in op.regions[isinstance(op, While) :]:
                for choices, x in zip(state, block.returned):
                    choices.append(self.of(x, known))
            if (after := list(map(_common, state))) == before:
                break
        known.update({x: Derived(sharding) for x, sharding in zip(op.results, after)})
        return Derived(None if None in after else after[0] if after else ())


def _common(shardings: Sequence[Sharding | None]) -> Sharding | None:
    try:
        return None if None in shardings else joined(shardings)  # type: ignore[arg-type]
    except Conflict:
        return None


def _with_inner(op: Op) -> list[Op]:
    return [
        op,
        *(each for block in op.regions if op.captures for inner in block.operations for each in _with_inner(inner)),
    ]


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


def may_be_split(x: Value, axes: Iterable[int] | None = None) -> bool:
    """Whether devices may hold different parts of `x` along these axes, or along any."""
    shardings = shardings_of(x.block.graph)
    if shardings is None or not shardings.is_split:
        return False
    sharding = shardings.of(x)
    return sharding is None or any(sharding[axis] for axis in (range(x.rank) if axes is None else axes))


def _partitions(module: Any) -> int:
    return getattr(module.attributes.get("mhlo.num_partitions"), "value", 1) if module else 1


def _module_of(root: Any) -> Any:
    while root is not None and root.name != "builtin.module":
        root = root.parent
    return root

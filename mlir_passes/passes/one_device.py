"""For a back end that knows no shardings: the program as one device runs it.

This comes before the rules, to which an op that has a sharding is opaque.
"""

import re
from typing import Any

from mlir_passes.bindings.host import host_of
from mlir_passes.bindings.native import operations_in

_MARKS = frozenset({"sdy.sharding_constraint", "sdy.reshard", "sdy.propagation_barrier", "sdy.sharding_group"})
_COLLECTIVES = frozenset(
    f"stablehlo.{name}" for name in ("all_gather", "all_reduce", "all_to_all", "collective_broadcast", "reduce_scatter")
)
_DEVICE_IDS = frozenset({"stablehlo.partition_id", "stablehlo.replica_id"})
_DEVICE_COUNTS = ("mhlo.num_partitions", "mhlo.num_replicas")
_PLACEMENTS = ("sdy.", "mhlo.sharding")


def run_on_one_device(root: Any) -> None:
    """A program whose devices each run a part of their own is left as it is."""
    ops = operations_in(root)
    is_alone = _has_one_device(root, ops)
    if not is_alone and any(map(_is_per_device, ops)):
        return
    ir = host_of(root).ir
    for op in ops:
        if op.name in _MARKS or _target(op) == "Sharding" or (op.name in _COLLECTIVES and _keeps_types(op)):
            _replace(op, list(op.operands))
        elif op.name == "sdy.manual_computation":
            _replace_with_body(op)
        elif op.name == "sdy.mesh":
            op.erase()
        elif op.name in _DEVICE_IDS:
            zero = {"value": ir.Attribute.parse("dense<0> : tensor<ui32>", op.context)}
            place = {"loc": op.location, "ip": ir.InsertionPoint(op)}
            _replace(op, ir.Operation.create("stablehlo.constant", [op.result.type], attributes=zero, **place).results)
        else:
            _drop_placements(op, ir)
    if "mhlo.num_partitions" in root.attributes:
        root.attributes["mhlo.num_partitions"] = ir.Attribute.parse("1 : i32", root.context)


def _has_one_device(root: Any, ops: list[Any]) -> bool:
    counts = [root.attributes[name].value for name in _DEVICE_COUNTS if name in root.attributes]
    meshes = [str(op.attributes["mesh"]) for op in ops if op.name == "sdy.mesh"]
    counts += [int(size) for mesh in meshes for size in re.findall(r'"=(\d+)', mesh)]
    counts += [max(op.attributes["replica_groups"].type.shape) for op in ops if op.name in _COLLECTIVES]
    return set(counts) == {1}


def _target(op: Any) -> str:
    return op.attributes["call_target_name"].value if op.name == "stablehlo.custom_call" else ""


def _is_per_device(op: Any) -> bool:
    is_other_sharding_op = op.name.startswith("sdy.") and op.name not in _MARKS and op.name != "sdy.mesh"
    return is_other_sharding_op or op.name in _COLLECTIVES or op.name in _DEVICE_IDS or _target(op).startswith("SPMD")


def _keeps_types(op: Any) -> bool:
    return [x.type for x in op.operands] == [x.type for x in op.results]


def _replace(op: Any, values: Any) -> None:
    for result, value in zip(op.results, values):
        result.replace_all_uses_with(value)
    op.erase()


def _replace_with_body(op: Any) -> None:
    body = op.regions[0].blocks[0]
    for argument, value in zip(body.arguments, op.operands):
        argument.replace_all_uses_with(value)
    *inner, terminator = body.operations
    for each in inner:
        each.move_before(op)
    _replace(op, list(terminator.operands))


def _drop_placements(op: Any, ir: Any) -> None:
    attributes = op.attributes
    for name in list(attributes.keys()):
        if name.startswith(_PLACEMENTS):
            del attributes[name]
        elif name in ("arg_attrs", "res_attrs"):
            kept = [{a.name: a.attr for a in each if not a.name.startswith(_PLACEMENTS)} for each in attributes[name]]
            attributes[name] = ir.ArrayAttr.get([ir.DictAttr.get(each, op.context) for each in kept], op.context)

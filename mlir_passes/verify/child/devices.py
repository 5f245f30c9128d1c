"""How many devices a program needs, and where its values live."""

import math
import re
from typing import Any

import numpy as np

from mlir_passes.verify.emitting import call_target, children, ir, main_block, ops_in, replace
from mlir_passes.verify.protocol import CannotRun, Devices

_COLLECTIVES = {
    f"stablehlo.{name}"
    for name in (
        *("all_gather", "all_reduce", "all_to_all", "collective_broadcast", "collective_permute", "reduce_scatter"),
        *("partition_id", "replica_id"),
    )
}
_PLACEMENT_OPS = {"sdy.sharding_constraint", "sdy.reshard", "mhlo.copy"}
_PLACEMENT_CALLS = {"Sharding", "LayoutConstraint", "annotate_device_placement"}
_PLACEMENT_ATTRIBUTES = ("arg_attrs", "res_attrs", "sdy.sharding", "mhlo.sharding")
_MOST_DEVICES = 64
# A collective does nothing on one device, so a program that does not say how many it has gets this many.
_ASSUMED_REPLICAS = 4


def devices_of(module: Any, attributes: Any) -> Devices:
    """`attributes` are those of the module that the function was cut from."""
    declared = {
        kind: attributes[f"mhlo.num_{kind}"].value
        for kind in ("replicas", "partitions")
        if f"mhlo.num_{kind}" in attributes
    }
    ops = ops_in(module)
    collectives = [op for op in ops if op.name in _COLLECTIVES]
    replicas, partitions = declared.get("replicas", 1), declared.get("partitions", 1)
    if any(op.name == "sdy.manual_computation" or call_target(op) == "SPMDFullToShardShape" for op in ops):
        devices = Devices(replicas, max([partitions, *_mesh_sizes(module).values()]))
    elif collectives:
        if any(op.name == "stablehlo.partition_id" for op in collectives) or partitions > 1:
            raise CannotRun("it was partitioned by hand, outside a manual computation")
        devices = Devices(declared.get("replicas") or max(map(_devices_named, collectives)) or _ASSUMED_REPLICAS)
    else:
        # Here shardings only spread the work, and one device gives the same results.
        devices = Devices(1, partitions if partitions <= _MOST_DEVICES else 1)
    if devices.count > _MOST_DEVICES:
        raise CannotRun(f"its collectives need {devices.count} devices, and at most {_MOST_DEVICES} are simulated")
    return devices


def drop_placement(module: Any) -> None:
    """Where a value lives does not change it."""
    for op in ops_in(module):
        if op.name in _PLACEMENT_OPS or call_target(op) in _PLACEMENT_CALLS:
            replace(op, list(op.operands))
            continue
        for attribute in _PLACEMENT_ATTRIBUTES:
            if attribute in op.attributes:
                del op.attributes[attribute]


def placed_as_declared(function: Any, arguments: list[Any]) -> list[Any]:
    """The arguments of a call, each held to the sharding that `function` declares for it."""

    def placed(value: Any, declared: Any) -> Any:
        if "sdy.sharding" not in declared:
            return value
        sharding = {"sharding": declared["sdy.sharding"]}
        return ir.Operation.create("sdy.sharding_constraint", [value.type], [value], sharding).result

    if "arg_attrs" not in function.attributes:
        return arguments
    return list(map(placed, arguments, function.attributes["arg_attrs"]))


def keep_ports_whole(module: Any) -> None:
    """Make `main` take and give whole arrays on every partition."""
    main, sizes = main_block(module).owner, _mesh_sizes(module)

    def whole(type_: Any) -> Any:
        if not sizes:
            return ir.DictAttr.get({"mhlo.sharding": ir.StringAttr.get("{replicated}")})
        mesh, dims = ir.FlatSymbolRefAttr.get(max(sizes, key=sizes.__getitem__)), ", ".join(["{}"] * type_.rank)
        return ir.DictAttr.get({"sdy.sharding": ir.Attribute.parse(f"#sdy.sharding<{mesh}, [{dims}]>")})

    signature = main.attributes["function_type"].value
    main.attributes["arg_attrs"] = ir.ArrayAttr.get(list(map(whole, signature.inputs)))
    main.attributes["res_attrs"] = ir.ArrayAttr.get(list(map(whole, signature.results)))


def _mesh_sizes(module: Any) -> dict[str, int]:
    return {
        op.attributes["sym_name"].value: math.prod(map(int, re.findall(r'"=(\d+)', str(op.attributes["mesh"]))))
        for op in children(module.operation)
        if op.name == "sdy.mesh"
    }


def _devices_named(collective: Any) -> int:
    for name in ("replica_groups", "source_target_pairs"):
        if name in collective.attributes and len(collective.attributes[name]):
            return int(np.max(collective.attributes[name])) + 1
    return 0

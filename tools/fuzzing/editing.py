"""Variations that edit the IR. The verifier's complaints say how to mend the types after an edit."""

import re
from collections.abc import Callable
from random import Random
from typing import Any

from mlir_passes.bindings.native import verification_error
from mlir_passes.formats.reading import read_module
from mlir_passes.verify.emitting import children, ir, ops_in, tensor, update_signature
from tools.fuzzing.program import printed, shared_context

# The lists of each op that have an entry for each axis, with the entry that does nothing.
_SETTINGS = {
    "stablehlo.convolution": {"window_strides": 1, "lhs_dilation": 1, "rhs_dilation": 1, "padding": 0},
    "stablehlo.reduce_window": {
        "window_dimensions": 1, "window_strides": 1, "base_dilations": 1, "window_dilations": 1, "padding": 0,
    },
    "stablehlo.slice": {"start_indices": 0, "limit_indices": 1, "strides": 1},
    "stablehlo.pad": {"edge_padding_low": 0, "edge_padding_high": 0, "interior_padding": 0},
    "stablehlo.gather": {"slice_sizes": 1},
    "stablehlo.dynamic_slice": {"slice_sizes": 1},
}  # fmt: skip
_FOREIGN_ATTRIBUTES = [
    ("acme.mode", "1 : i32"),
    ("mhlo.frontend_attributes", '{stage = "one"}'),
    ("mhlo.sharding", '"{replicated}"'),
]
_OTHER_WIDTH = {"f32": "f16", "f16": "f32", "bf16": "f32", "f64": "f32", "i32": "i8", "i8": "i32", "i64": "ui8"}


def setting(text: str, rng: Random) -> str:
    """One entry of an op's strides, padding, dilations or bounds changes, even if the op left that list out."""

    def edit(main: Any) -> None:
        ops = [op for op in ops_in(main) if op.name in _SETTINGS]
        if not ops:
            return
        op = rng.choice(ops)
        name, idle = rng.choice(sorted(_SETTINGS[op.name].items()))
        count = op.operands[0].type.rank - 2 * (op.name == "stablehlo.convolution")
        entries = [int(n) for n in op.attributes.get(name) or ()] or [idle] * count * (1 + (name == "padding"))
        if entries:
            entries[rng.randrange(len(entries))] += rng.choice([-1, 1, 1, 2])
            pairs = f"dense<{[entries[i : i + 2] for i in range(0, len(entries), 2)]}> : tensor<{count}x2xi64>"
            op.attributes[name] = ir.Attribute.parse(pairs) if name == "padding" else ir.DenseI64ArrayAttr.get(entries)

    return _edited(text, edit)


def one_type(text: str, rng: Random) -> str:
    """One argument, broadcast, product or conversion gets another size on one axis, or another element type."""

    def edit(main: Any) -> None:
        free = ("stablehlo.broadcast_in_dim", "stablehlo.iota", "stablehlo.convert", "stablehlo.dot_general")
        values = [*main.regions[0].blocks[0].arguments, *(op.result for op in ops_in(main) if op.name in free)]
        values = [x for x in values if isinstance(x.type, ir.RankedTensorType) and x.type.has_static_shape]
        if not values:
            return
        value = rng.choice(values)
        shape, element = value.type.shape, str(value.type.element_type)
        if shape and rng.random() < 0.7:
            axis = rng.randrange(len(shape))
            shape[axis] = rng.choice([0, 1, 1, shape[axis] + 1, shape[axis] * 2])
        else:
            element = _OTHER_WIDTH.get(element, element)
        value.set_type(ir.RankedTensorType.get(shape, ir.Type.parse(element)))

    return _edited(text, edit)


def foreign_attribute(text: str, rng: Random) -> str:
    """One op gets an attribute that makes it opaque, or one that a rewrite must carry."""

    def edit(main: Any) -> None:
        ops = [op for op in ops_in(main) if len(op.results)]
        # Ops with regions are few, and a rule that misses what they read does the most harm.
        if ops := [op for op in ops if len(op.regions)] * (rng.random() < 0.5) or ops:
            name, value = rng.choice(_FOREIGN_ATTRIBUTES)
            rng.choice(ops).attributes[name] = ir.Attribute.parse(value)

    return _edited(text, edit)


def branch(text: str, rng: Random) -> str:
    """The last ops move into both branches of an `if`, from where they read the values of the others."""

    def edit(main: Any) -> None:
        block = main.regions[0].blocks[0]
        *ops, last = children(main)
        if not ops:
            return
        types, results = [x.type for x in last.operands], list(last.operands)
        flag = block.add_argument(tensor((), "i1"), main.location)
        first = ir.Operation.create("stablehlo.if", types, [flag], regions=2, ip=ir.InsertionPoint(last))
        inside = ir.InsertionPoint(first.regions[0].blocks.append())
        end = ir.Operation.create("stablehlo.return", operands=results, ip=inside)
        for op in ops[rng.randrange(len(ops)) :]:
            op.move_before(end)
        twin = first.clone(False)
        twin.regions[0].blocks[0].append_to(first.regions[1])
        twin.erase()
        for index, result in enumerate(first.results):
            last.operands[index] = result

    return _edited(text, edit)


def _edited(text: str, edit: Callable[[Any], None]) -> str:
    """What is returned may still be invalid."""
    module = read_module(text, context=shared_context())
    with module.context, ir.Location.unknown():
        main = ir.SymbolTable(module.operation)["main"].operation
        edit(main)
        block = main.regions[0].blocks[0]
        for op in [view.operation for view in block][:-1]:
            if (fault := verification_error(op)) and not _mend(op, fault):
                return text
        update_signature(block)
    return printed(module, generic=True)


def _mend(op: Any, fault: str) -> bool:
    if len(op.results) != 1 or not all(isinstance(x.type, ir.RankedTensorType) for x in (*op.operands, op.result)):
        return False
    inferred = re.search(r"inferred (?:type\(s\)|shape) '(?:tensor<|\[)((?:\d+(?:x|, |\]))*)", fault)
    if inferred:
        _resize(op.result, [int(size) for size in re.findall(r"\d+", inferred[1])])
    elif op.name == "stablehlo.broadcast_in_dim":
        shape = op.result.type.shape
        for axis, size in zip(op.attributes["broadcast_dimensions"], op.operands[0].type.shape):
            shape[axis] = shape[axis] if size == 1 else size
        _resize(op.result, shape)
    elif changed := [x for x in op.operands if x.type.shape not in (op.result.type.shape, [])]:
        shape = changed[0].type.shape
        for x in (op.result, *op.operands):
            if x.type.rank == len(shape):
                _resize(x, shape)
    return verification_error(op) is None


def _resize(value: Any, shape: list[int]) -> None:
    value.set_type(ir.RankedTensorType.get(shape, value.type.element_type))
    source = value.owner
    if getattr(source, "name", "") == "stablehlo.constant" and "complex" not in str(value.type):
        data = source.attributes["value"]
        if getattr(data, "is_splat", False):
            source.attributes["value"] = ir.DenseElementsAttr.get_splat(value.type, data.get_splat_value())

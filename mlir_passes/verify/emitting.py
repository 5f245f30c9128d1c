"""Building StableHLO, for the comparison.

The simplifier's builder is not used here: a fault in it would be on both sides of the comparison.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from mlir_passes.bindings.host import host_named
from mlir_passes.datatypes.elements import ELEMENTS
from mlir_passes.verify.protocol import CannotRun

ir = host_named().ir
run_passes = host_named().run_passes

LOOPS_AND_BRANCHES = {"stablehlo.while", "stablehlo.if", "stablehlo.case"}


def dtype_of(element: Any) -> np.dtype:
    if str(element) not in ELEMENTS:
        raise CannotRun(f"values of type {element} cannot be passed in or out")
    return ELEMENTS[str(element)].dtype


def tensor(shape: Sequence[int | None], element: Any) -> Any:
    """A tensor type. `element` is a type or its text, and None is a dynamic size."""
    dynamic = ir.ShapedType.get_dynamic_size()
    element = ir.Type.parse(element) if isinstance(element, str) else element
    return ir.RankedTensorType.get([dynamic if size is None else size for size in shape], element)


def shape_of(type_: Any) -> tuple[int | None, ...]:
    return tuple(size if size >= 0 else None for size in type_.shape)


def emit(name: str, operands: Sequence[Any], result: Any = None, **attributes: Any) -> Any:
    """Build `stablehlo.<name>` at the current insertion point. The result type defaults to the last operand's."""
    results = [operands[-1].type if result is None else result]
    return ir.Operation.create(f"stablehlo.{name}", results, list(operands), attributes).result


def dense(array: Any, element: Any) -> Any:
    """The attribute that holds `array` as a tensor of `element`, which is not i1."""
    array = np.asarray(array).astype(dtype_of(element), copy=False)
    raw = np.ascontiguousarray(array).reshape(-1).view(np.uint8)
    return ir.DenseElementsAttr.get(raw, type=tensor(array.shape, element))


def constant(array: Any, element: Any = "i64") -> Any:
    return emit("constant", [], tensor(np.shape(array), element), value=dense(array, element))


def convert(value: Any, element: Any) -> Any:
    return emit("convert", [value], tensor(value.type.shape, element))


def compare(direction: str, left: Any, right: Any) -> Any:
    attribute = ir.Attribute.parse(f"#stablehlo<comparison_direction {direction}>")
    return emit("compare", [left, right], tensor(left.type.shape, "i1"), comparison_direction=attribute)


def i32(value: int) -> Any:
    return ir.IntegerAttr.get(ir.IntegerType.get_signless(32), value)


def i64(value: int) -> Any:
    return ir.IntegerAttr.get(ir.IntegerType.get_signless(64), value)


def children(op: Any) -> Iterator[Any]:
    for region in op.regions:
        for block in region:
            for child in block:
                yield child.operation


def ops_in(module: Any) -> list[Any]:
    """Every op, each before those inside it."""
    found: list[Any] = []

    def note(op: Any) -> Any:
        found.append(op.operation)
        return ir.WalkResult.ADVANCE

    module.operation.walk(note, ir.WalkOrder.PRE_ORDER)
    return found


def clone(module: Any) -> Any:
    """A copy without the module's attributes, which ask for several devices."""
    copy = ir.Module.create()
    for op in module.body:
        op.operation.clone(ir.InsertionPoint(copy.body))
    return copy


def replace(op: Any, values: Sequence[Any]) -> None:
    for result, value in zip(op.results, values, strict=True):
        result.replace_all_uses_with(value)
    op.erase()


def replace_with_body(op: Any, holder: Any) -> None:
    """Put the ops of `holder`'s only block in the place of `op`."""
    *body, last = children(holder)
    for inner in body:
        inner.move_before(op)
    replace(op, list(last.operands))


def is_token(type_: Any) -> bool:
    return str(type_) == "!stablehlo.token"


def members(tuple_type: Any) -> list[Any]:
    return [tuple_type.get_type(i) for i in range(tuple_type.num_types)]


def call_target(op: Any) -> str | None:
    return op.attributes["call_target_name"].value if op.name == "stablehlo.custom_call" else None


def outline(module: Any) -> str:
    return module.operation.get_asm(large_elements_limit=8, large_resource_limit=8, assume_verified=True)


def main_block(module: Any) -> Any:
    return ir.SymbolTable(module.operation)["main"].regions[0].blocks[0]


def add_argument(module: Any, type_: Any) -> Any:
    """A new last argument of `main`."""
    block = main_block(module)
    argument = block.add_argument(type_, ir.Location.unknown())
    update_signature(block)
    return argument


def update_signature(body: Any) -> None:
    """Give a function the type that its body has."""
    returned = body.operations[len(body.operations) - 1].operands
    signature = ir.FunctionType.get([value.type for value in body.arguments], [value.type for value in returned])
    body.owner.attributes["function_type"] = ir.TypeAttr.get(signature)


def sees_main(op: Any) -> bool:
    """Whether `op` may use the arguments of `main`."""
    parent = op.parent
    while parent.name in LOOPS_AND_BRANCHES:
        parent = parent.parent
    return parent.name == "func.func" and parent.attributes["sym_name"].value == "main"

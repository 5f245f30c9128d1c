"""Making a program tell which way its comparisons, selects and clamps went."""

import math
from collections.abc import Iterator
from typing import Any

from mlir_passes.bindings.diagnostics import position_of
from mlir_passes.verify.emitting import (
    LOOPS_AND_BRANCHES,
    compare,
    constant,
    convert,
    emit,
    ir,
    main_block,
    ops_in,
    replace,
    tensor,
    update_signature,
)
from mlir_passes.verify.protocol import WAS_FALSE, WAS_TRUE, Decision

_SPREADING = {"stablehlo.broadcast_in_dim", "stablehlo.reshape", "stablehlo.transpose", "stablehlo.not"}
_TRUTH = ("is never true", "is never false")
_BOUND = ("never clips", "always clips")


def add_probes(module: Any) -> list[Decision]:
    """Give the `main` of an inlined module one more result for each decision: the sides that it took, as bits."""
    block = main_block(module)
    prober = _Prober(_varying(module))
    _also_return(block, prober.probe(block))
    update_signature(block)
    return prober.decisions


class _Prober:
    def __init__(self, varying: set[Any]) -> None:
        self.varying = varying
        self.decisions: list[Decision] = []
        self.watched: set[Any] = set()

    def probe(self, block: Any) -> list[Any]:
        flags = []
        for op in [op.operation for op in block]:
            if op.name == "stablehlo.while":
                flags += self._through_loop(op)
            elif op.name in LOOPS_AND_BRANCHES:
                flags += self._through_branches(op)
            elif len(op.results) == 1 and op.result in self.varying:
                with ir.InsertionPoint.after(op):
                    for condition, sides in self._conditions(op):
                        self.decisions.append(Decision(f"{op.name} at {position_of(op.location, '?')}", sides))
                        flags.append(_sides_taken(condition))
        return flags

    def _conditions(self, op: Any) -> Iterator[tuple[Any, tuple[str, str]]]:
        name, operands = op.name.removeprefix("stablehlo."), list(op.operands)
        if name == "compare":
            self.watched.add(op.result)
            yield op.result, _TRUTH
        elif name == "select":
            source = _source(operands[0])
            if source in self.varying and source not in self.watched:
                self.watched.add(source)
                yield operands[0], ("never takes its first choice", "never takes its second choice")
        elif name == "clamp" and not isinstance(op.result.type.element_type, ir.ComplexType):
            yield compare("GT", op.result, operands[1]), ("never clips from below", "always clips from below")
            yield compare("LT", op.result, operands[1]), ("never clips from above", "always clips from above")
        elif name in ("maximum", "minimum"):
            free = [operand for operand in operands if operand in self.varying]
            if len(free) == 1 and not any(map(_is_infinite, operands)):
                yield compare("NE", op.result, free[0]), _BOUND

    def _through_loop(self, op: Any) -> list[Any]:
        condition, body = (region.blocks[0] for region in op.regions)
        flags = self.probe(body)
        if not flags:
            return []
        for flag in flags:
            condition.add_argument(flag.type, op.location)
        with ir.InsertionPoint.at_block_terminator(body):
            so_far = [emit("or", [body.add_argument(flag.type, op.location), flag]) for flag in flags]
        _also_return(body, so_far)
        with ir.InsertionPoint(op):
            return self._widen(op, [_none_taken()] * len(flags), len(flags))

    def _through_branches(self, op: Any) -> list[Any]:
        blocks = [region.blocks[0] for region in op.regions]
        flags = [(block, flag) for block in blocks for flag in self.probe(block)]
        if not flags:
            return []
        for block in blocks:
            with ir.InsertionPoint.at_block_terminator(block):
                _also_return(block, [flag if owner == block else _none_taken() for owner, flag in flags])
        with ir.InsertionPoint(op):
            return self._widen(op, [], len(flags))

    def _widen(self, op: Any, operands: list[Any], count: int) -> list[Any]:
        """Replace `op` with one that has `count` flags as further results."""
        types = [result.type for result in op.results] + [tensor([], "i8")] * count
        wide = ir.Operation.create(op.name, types, [*op.operands, *operands], regions=len(op.regions))
        for old, new in zip(op.regions, wide.regions):
            old.blocks[0].append_to(new)
        results = list(wide.results)
        self.varying.update(new for old, new in zip(op.results, results) if old in self.varying)
        self.varying.difference_update(op.results)
        replace(op, results[:-count])
        return results[-count:]


def _varying(module: Any) -> set[Any]:
    """The values that may follow from an argument. No input can change the way that the others go."""
    varying, ops, count = set(main_block(module).arguments), ops_in(module), -1
    while count != len(varying):
        count = len(varying)
        for op in ops:
            loop = op if op.name == "stablehlo.while" else op.parent if op.name == "stablehlo.return" else None
            if loop is not None and loop.name == "stablehlo.while":
                places = zip(loop.results, *(region.blocks[0].arguments for region in loop.regions))
                varying.update(x for source, values in zip(op.operands, places) if source in varying for x in values)
            elif any(operand in varying for operand in op.operands):
                varying.update(op.results if loop is None else loop.results)
    return varying


def _source(value: Any) -> Any:
    while not isinstance(value.owner, ir.Block) and value.owner.operation.name in _SPREADING:
        value = value.owner.operands[0]
    return value


def _is_infinite(value: Any) -> bool:
    maker = _source(value).owner
    if isinstance(maker, ir.Block) or maker.operation.name != "stablehlo.constant":
        return False
    is_splat = isinstance(value.type.element_type, ir.FloatType) and maker.attributes["value"].is_splat
    return is_splat and math.isinf(maker.attributes["value"].get_splat_value().value)


def _sides_taken(condition: Any) -> Any:
    """By counting, since a sum is what every partitioner can take across devices."""
    shape, scalar = condition.type.shape, tensor([], "i32")
    count, zero = convert(condition, "i32"), constant(0, "i32")
    if shape:
        dimensions = {"dimensions": ir.DenseI64ArrayAttr.get(list(range(len(shape))))}
        fold = ir.Operation.create("stablehlo.reduce", [scalar], [count, zero], dimensions, regions=1)
        body, count = fold.regions[0].blocks.append(scalar, scalar), fold.result
        with ir.InsertionPoint(body):
            ir.Operation.create("stablehlo.return", operands=[emit("add", list(body.arguments))])
    some, not_all = compare("GT", count, zero), compare("LT", count, constant(math.prod(shape), "i32"))
    bits = [
        emit("select", [was, constant(bit, "i8"), _none_taken()])
        for was, bit in ((some, WAS_TRUE), (not_all, WAS_FALSE))
    ]
    return emit("or", bits)


def _none_taken() -> Any:
    return constant(0, "i8")


def _also_return(block: Any, values: list[Any]) -> None:
    last = block.operations[len(block.operations) - 1].operation
    ir.Operation.create(last.name, operands=[*last.operands, *values], ip=ir.InsertionPoint(last))
    last.erase()

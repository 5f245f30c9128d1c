"""Making every shape of a module static, once those of its arguments are."""

import io
from typing import Any

from mlir_passes.bindings.host import stablehlo_library
from mlir_passes.passes.refinement.shields import add_shields, lift_needless_shields, remove_shields
from mlir_passes.verify.child.inlining import inline_all_calls
from mlir_passes.verify.child.size_operands import is_dynamic, size_operands
from mlir_passes.verify.emitting import emit, ir, ops_in, run_passes
from mlir_passes.verify.protocol import CannotRun, SizesRejected, summary

# Refinement has one kind of error, whether the sizes are wrong or it cannot work them out.
_GIVING_UP = ("expects static", "converge", "must have exactly one block")
_LARGEST_SHAPE_VALUE = 64


def refined(module: Any) -> Any:
    """Raises `SizesRejected` if an op or a shape assertion does not allow the sizes that reach it."""
    inline_all_calls(module, "main")
    add_shields(module.operation)
    module = _refined_in_steps(module)
    remove_shields(module.operation)
    return module


def _refined_in_steps(module: Any) -> Any:
    while is_dynamic(module):
        try:
            return _refined_by_xla(module)
        except SizesRejected:
            raise
        except CannotRun:
            run_passes(module.operation, "cse,stablehlo-refine-shapes")
            if not (lift_needless_shields(module.operation) or _evaluate_sizes(module)):
                raise
    return module


def _refined_by_xla(module: Any) -> Any:
    from jaxlib import _jax

    bytecode = io.BytesIO()
    module.operation.write_bytecode(bytecode)
    try:
        module = ir.Module.parse(_jax.mlir.refine_polymorphic_shapes(bytecode.getvalue(), validate_static_shapes=False))
    except (RuntimeError, ir.MLIRError) as error:
        if not any(words in str(error) for words in _GIVING_UP):
            raise SizesRejected(summary(error)) from None
    else:
        if "?x" not in module.operation.get_asm(large_elements_limit=0):
            return module
    raise CannotRun("some sizes stay unknown after those of the arguments are fixed")


def _evaluate_sizes(module: Any) -> bool:
    """Let the interpreter work out the sizes that refinement cannot, such as PyTorch's `ceil(n / step)` in floats."""
    changed = False
    known: set[Any] = set()
    for op in ops_in(module):
        for i in size_operands(op):
            value = op.operands[i]
            if value in known and value.owner.operation.name != "stablehlo.constant":
                with ir.InsertionPoint(op):
                    op.operands[i] = emit("constant", [], value.type, value=_evaluated(value))
                changed = True
        if _is_small_arithmetic(op) and all(operand in known for operand in op.operands):
            known.add(op.result)
    return changed


def _is_small_arithmetic(op: Any) -> bool:
    if not op.name.startswith("stablehlo.") or op.name == "stablehlo.custom_call" or len(op.regions):
        return False
    type_ = op.result.type if len(op.results) == 1 else None
    is_static = isinstance(type_, ir.RankedTensorType) and type_.has_static_shape
    return is_static and sum(op.result.type.shape) <= _LARGEST_SHAPE_VALUE


def _evaluated(value: Any) -> Any:
    module = ir.Module.parse(f"func.func private @main() -> {value.type}")
    block = module.body.operations[0].regions[0].blocks.append()
    copies: dict[Any, Any] = {}

    def copy(original: Any) -> Any:
        if original not in copies:
            operands = [copy(operand) for operand in original.owner.operands]
            op = original.owner.operation.clone(ir.InsertionPoint(block))
            for i, operand in enumerate(operands):
                op.operands[i] = operand
            copies[original] = op.result
        return copies[original]

    ir.Operation.create("func.return", operands=[copy(value)], ip=ir.InsertionPoint(block))
    return stablehlo_library().eval_module(module, [])[0]

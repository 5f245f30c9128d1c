"""Changing the argument types of a function, and StableHLO's own passes that carry static types through a program."""

import io
from typing import Any

from mlir_passes.bindings.host import JAXLIB, host_of, refine_shapes
from mlir_passes.bindings.native import operations_in
from mlir_passes.datatypes.elements import INDEX
from mlir_passes.datatypes.types import Type, parse_type
from mlir_passes.errors import InputError, OptionError
from mlir_passes.passes.functions.summaries import functions_of
from mlir_passes.passes.refinement.shields import add_shields, lift_needless_shields, remove_shields

_REFINE = "stablehlo-refine-shapes,func.func(stablehlo-canonicalize-dynamism)"


def entry_function(root: Any, purpose: str = "fix argument shapes") -> Any:
    """`@main`, or else the only public function."""
    if root.name != "builtin.module":
        raise OptionError("argument shapes can only be fixed in a whole module")
    functions = {name: f for name, f in functions_of(root).items() if len(f.operation.regions[0].blocks)}
    public = [function for function in functions.values() if not function.is_private]
    if "main" not in functions and len(public) != 1:
        raise InputError(f"error: cannot {purpose}: there is no @main, and {len(public)} public functions")
    return (functions["main"] if "main" in functions else public[0]).operation


def name_of(function: Any) -> str:
    return function.attributes["sym_name"].value


def is_called(function: Any, root: Any) -> bool:
    return any(callee == name_of(function) for caller in functions_of(root).values() for _, callee in caller.calls)


def argument_types(function: Any) -> list[Type]:
    return [parse_type(str(type_)) for type_ in function.attributes["function_type"].value.inputs]


def narrow_arguments(function: Any, types: dict[int, Type]) -> None:
    """Give arguments more specific types. Their users read them through a cast to the old type."""
    ir, context, body = host_of(function).ir, function.context, function.regions[0].blocks[0]
    for index, type_ in types.items():
        argument = body.arguments[index]
        name = "tensor.cast" if type_.element is INDEX else "stablehlo.convert"
        context.get_dialect_descriptor(name.partition(".")[0])
        start = ir.InsertionPoint.at_block_begin(body)
        cast = ir.Operation.create(name, [argument.type], [argument], loc=function.location, ip=start).operation
        argument.replace_all_uses_except(cast.result, cast)
        argument.set_type(ir.Type.parse(type_.text, context))
    results = function.attributes["function_type"].value.results
    signature = ir.FunctionType.get([argument.type for argument in body.arguments], results, context)
    function.attributes["function_type"] = ir.TypeAttr.get(signature, context)


def require_refinement(root: Any) -> None:
    host = host_of(root)
    try:
        host.passmanager.PassManager.parse(f"any({_REFINE})", root.context)
    except ValueError:
        raise OptionError(
            f"fixing argument shapes needs the pass stablehlo-refine-shapes, which {host.package} has not registered"
        ) from None


def refine_types(root: Any) -> str | None:
    """Make types static wherever the operands' types allow it. Returns what went wrong, if anything did."""
    host, entry = host_of(root), entry_function(root)
    name, is_static = name_of(entry), all(type_.is_static for type_ in argument_types(entry))
    # Refinement starts from the function of this name.
    _rename(entry, "main")
    try:
        if add_shields(root):
            _work_out_divisors(root)
        if is_static and host.package == JAXLIB and _has_jax_stand_ins(root):
            _refine_as_jax_does(root)
        else:
            _shield_other_dialects(root)
            host.run_passes(root, _REFINE)
        root.verify()
    except host.ir.MLIRError as error:
        return error.error_diagnostics[0].message if error.error_diagnostics else error.message
    except RuntimeError as error:
        return str(error).partition("\n")[0]
    finally:
        _rename(entry_function(root), name)
        remove_shields(root)
    return None


def _rename(function: Any, name: str) -> None:
    function.attributes["sym_name"] = host_of(function).ir.StringAttr.get(name, function.context)


def _work_out_divisors(root: Any) -> None:
    while True:
        host_of(root).run_passes(root, "stablehlo-refine-shapes")
        if not lift_needless_shields(root):
            return


def _has_jax_stand_ins(root: Any) -> bool:
    """JAX writes the dynamic ops that StableHLO lacks as custom calls, such as `@stablehlo.dynamic_top_k`."""
    calls = [op for op in operations_in(root) if op.name == "stablehlo.custom_call"]
    return any(call.attributes["call_target_name"].value.startswith("stablehlo.dynamic_") for call in calls)


def _shield_other_dialects(root: Any) -> None:
    """Refinement leaves the type of a value that another dialect reads, so those read it through a cast."""
    ir = host_of(root).ir
    for op in operations_in(root):
        for index, value in enumerate(op.operands) if op.name.startswith(("tensor.", "shape.")) else ():
            type_ = parse_type(str(value.type))
            if type_.is_plain and not type_.is_static and type_.element is not INDEX:
                place = ir.InsertionPoint(op)
                cast = ir.Operation.create("stablehlo.convert", [value.type], [value], loc=op.location, ip=place)
                op.operands[index] = cast.result


def _refine_as_jax_does(root: Any) -> None:
    bytecode = io.BytesIO()
    root.write_bytecode(bytecode)
    refined = host_of(root).ir.Module.parse(
        refine_shapes(bytecode.getvalue(), validate_static_shapes=False), root.context
    )
    body = root.regions[0].blocks[0]
    for old in list(body.operations):
        old.operation.erase()
    for new in list(refined.body.operations):
        body.append(new)

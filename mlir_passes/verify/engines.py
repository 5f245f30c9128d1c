"""The two ways to run a static module: StableHLO's reference interpreter and XLA's CPU back end."""

import math
import re
from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import Any

import numpy as np

from mlir_passes.formats.reading import stablehlo_library
from mlir_passes.verify.emitting import compare, constant, convert, dense, emit, ir, ops_in, replace, tensor
from mlir_passes.verify.isolating import call_target
from mlir_passes.verify.protocol import CannotRun, Engine

Run = Callable[[list[np.ndarray]], list[np.ndarray]]

# The interpreter aborts on these, and a new process costs more than this list.
_NOT_INTERPRETED = {
    f"stablehlo.{name}"
    for name in (
        *("batch_norm_grad", "batch_norm_inference", "batch_norm_training", "cholesky", "custom_call", "einsum"),
        *("fft", "rng_bit_generator", "torch_index_select", "triangular_solve"),
    )
}
_INDEX_OPERANDS = {
    "stablehlo.dynamic_slice": lambda op: range(1, len(op.operands)),
    "stablehlo.dynamic_update_slice": lambda op: range(2, len(op.operands)),
    "stablehlo.gather": lambda op: [1],
    "stablehlo.scatter": lambda op: [len(op.results)],
}
_ASSUMED_TRIP_COUNT = 8
_MOST_ELEMENTS = 500_000_000


def load(module: Any, engine: Engine) -> Run:
    """Make `module` ready to run. It is changed on the way."""
    return _on_interpreter(module) if engine is Engine.INTERPRETER else _on_xla(module)


def work_of(module: Any) -> int:
    """A rough count of the scalar operations in one run."""
    ops = ops_in(module)
    arguments = ir.SymbolTable(module.operation)["main"].regions[0].blocks[0].arguments
    if max([sum(map(_count, arguments)), *(_count(result) for op in ops for result in op.results)]) > _MOST_ELEMENTS:
        raise CannotRun(f"its arguments, or one of its values, have more than {_MOST_ELEMENTS:,} elements")
    work = sum(_count(result) * terms_per_result(op) for op in ops for result in op.results)
    return work * (_ASSUMED_TRIP_COUNT if any(op.name == "stablehlo.while" for op in ops) else 1)


def terms_per_result(op: Any) -> int:
    """Roughly how many terms go into each element that `op` gives."""
    match op.name:
        case "stablehlo.reduce":
            return max(1, _count(op.operands[0]) // max(1, _count(op.results[0])))
        case "stablehlo.reduce_window":
            return math.prod(op.attributes["window_dimensions"])
        case "stablehlo.dot_general":
            contracted = re.search(
                r"lhs_contracting_dimensions = \[(.*?)\]", str(op.attributes["dot_dimension_numbers"])
            )
            shape = op.operands[0].type.shape
            return math.prod(shape[int(dim)] for dim in re.findall(r"\d+", contracted[1] if contracted else ""))
        case "stablehlo.convolution":
            kernel = re.findall(r"x\[(.*?)\]", str(op.attributes["dimension_numbers"]))[0].split(", ")
            return math.prod(size for size, role in zip(op.operands[1].type.shape, kernel) if role != "o")
    return 1


def summary(error: Exception) -> str:
    """The line of a native error that says what is wrong."""
    lines = str(error).strip().splitlines() or [type(error).__name__]
    return next((line.partition("error: ")[2] for line in lines if "error: " in line), lines[0])[:300]


def _count(value: Any) -> int:
    return math.prod(value.type.shape) if isinstance(value.type, ir.RankedTensorType) else 1


def _on_interpreter(module: Any) -> Run:
    for op in ops_in(module):
        if op.name in _NOT_INTERPRETED or not op.name.startswith(("stablehlo.", "func.", "builtin.", "sdy.mesh")):
            raise CannotRun(f"{call_target(op) or op.name} is not implemented")
        if op.name in _INDEX_OPERANDS:
            _make_indices_signed(op)
        if op.name == "stablehlo.scatter":
            _copy_scatter_inputs(op)
        elif op.name in ("stablehlo.divide", "stablehlo.remainder"):
            _define_division(op)
        elif op.name in ("stablehlo.dot_general", "stablehlo.convolution") and not all(map(_count, op.operands)):
            # The interpreter aborts on a sum of no terms.
            with ir.InsertionPoint(op):
                replace(op, [convert(constant(np.zeros(op.result.type.shape)), op.result.type.element_type)])
        elif op.name == "stablehlo.convolution":
            _widen_factors(op)
            _put_features_last(op)
    main = ir.SymbolTable(module.operation)["main"]
    elements = [type_.element_type for type_ in main.attributes["function_type"].value.inputs]

    def run(arrays: list[np.ndarray]) -> list[np.ndarray]:
        results = stablehlo_library().eval_module(module, [dense(a, element) for a, element in zip(arrays, elements)])
        return [np.array(result) if len(result) else np.empty(result.type.shape) for result in results]

    return run


def _copy_scatter_inputs(op: Any) -> None:
    """The interpreter of jaxlib 0.10 writes into these operands, which may have other readers."""
    with ir.InsertionPoint(op):
        for i in range(len(op.results)):
            op.operands[i] = emit("convert", [op.operands[i]])


def _make_indices_signed(op: Any) -> None:
    """The interpreter takes an unsigned index whose top bit is set for a negative one."""
    for i in _INDEX_OPERANDS[op.name](op):
        index = op.operands[i]
        if index.type.element_type.is_unsigned:
            with ir.InsertionPoint(op):
                beyond_any_size = constant(np.full(index.type.shape, 2**62), "ui64")
                op.operands[i] = convert(emit("minimum", [convert(index, "ui64"), beyond_any_size]), "i64")


def _widen_factors(op: Any) -> None:
    """The interpreter would sum a convolution in the type of its operands, and not in that of its result."""
    element = op.result.type.element_type
    with ir.InsertionPoint(op):
        for i, factor in enumerate(list(op.operands)):
            if factor.type.element_type != element:
                op.operands[i] = convert(factor, element)


def _put_features_last(op: Any) -> None:
    """The interpreter aborts on a convolution whose axes are in some other orders."""
    given = [roles.split(", ") for roles in re.findall(r"\[(.*?)\]", str(op.attributes["dimension_numbers"]))]
    spatial = [str(axis) for axis in range(len(given[0]) - 2)]
    usual = [["b", *spatial, "f"], [*spatial, "i", "o"], ["b", *spatial, "f"]]
    if given == usual:
        return

    def moved_type(value: Any, order: list[int]) -> Any:
        return tensor([value.type.shape[axis] for axis in order], value.type.element_type)

    def transposed(value: Any, order: list[int]) -> Any:
        return emit("transpose", [value], moved_type(value, order), permutation=ir.DenseI64ArrayAttr.get(order))

    orders = [list(map(old.index, new)) for old, new in zip(given, usual)]
    numbers = "#stablehlo.conv<[{}]x[{}]->[{}]>".format(*map(", ".join, usual))
    attributes = {name: op.attributes[name] for name in op.attributes}
    attributes["dimension_numbers"] = ir.Attribute.parse(numbers)
    with ir.InsertionPoint(op):
        operands = list(map(transposed, op.operands, orders))
        result = emit("convolution", operands, moved_type(op.result, orders[2]), **attributes)
        replace(op, [transposed(result, list(map(usual[2].index, given[2])))])


def _define_division(op: Any) -> None:
    """Give integer division by zero and overflow XLA's results. The interpreter's vary by version, or it crashes."""
    result, (dividend, divisor) = op.result, op.operands
    element = result.type.element_type
    if not isinstance(element, ir.IntegerType):
        return

    def filled(value: int) -> Any:
        return constant(np.full(result.type.shape, value), element)

    divides = op.name == "stablehlo.divide"
    with ir.InsertionPoint(op):
        by_zero = compare("EQ", divisor, filled(0))
        safe = emit("select", [by_zero, filled(1), divisor])
        if not element.is_unsigned:
            lowest = compare("EQ", dividend, filled(-(2 ** (element.width - 1))))
            safe = emit("select", [emit("and", [lowest, compare("EQ", divisor, filled(-1))]), filled(1), safe])
        value = emit("divide" if divides else "remainder", [dividend, safe])
        result.replace_all_uses_with(emit("select", [by_zero, filled(-1) if divides else dividend, value]))
    op.erase()


@cache
def _xla_client() -> Any:
    from jaxlib import lapack, xla_client
    from jaxlib.cpu import _lapack

    client = xla_client.make_cpu_client(asynchronous=False)
    for name, target, api_version in lapack.registrations()["cpu"]:
        xla_client.register_custom_call_target(name, target, "cpu", api_version)
    return client, cache(_lapack.initialize)


def _on_xla(module: Any) -> Run:
    from jaxlib import _jax, xla_client

    client, load_lapack = _xla_client()
    if any((call_target(op) or "").startswith("lapack_") for op in ops_in(module)):
        load_lapack()
    devices = client.devices()[:1]
    options = xla_client.CompileOptions()
    # The program runs a few times only, and must round where it says it does.
    options.env_option_overrides = [("xla_backend_optimization_level", 0), ("xla_allow_excess_precision", False)]
    executable = client.compile_and_load(str(module), _jax.DeviceList(tuple(devices)), options)
    sharding = _jax.GSPMDSharding(devices, xla_client.HloSharding.replicate())

    def on_device(array: np.ndarray) -> Any:
        abstract = SimpleNamespace(shape=array.shape, dtype=array.dtype, weak_type=False)
        return _jax.batched_device_put(abstract, sharding, [array], devices, enable_x64=True)

    def run(arrays: list[np.ndarray]) -> list[np.ndarray]:
        results = executable.execute_sharded([on_device(array) for array in arrays])
        return [np.array(shards[0]) for shards in results.disassemble_into_single_device_arrays()]

    return run

"""The tools to compare. Each takes a numerics level, does its imports, and gives a function from text to text."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any

from mlir_passes.bindings.host import host_named, new_context

Simplify = Callable[[str], str]

WARM_UP = (
    "func.func @main(%x: tensor<f32>) -> tensor<f32> { %y = stablehlo.abs %x : tensor<f32> return %y : tensor<f32> }"
)

# XLA's algebraic simplifier, and the passes around it that do not depend on the target.
_XLA_PASSES = (
    *("flatten-call-graph", "call-inliner", "batched_gather_scatter_normalizer", "zero_sized_hlo_elimination"),
    *("simplification", "algsimp", "constant_folding", "reshape-mover", "transpose-folding", "simplify-sorts"),
    *("tuple-simplifier", "simplify-conditional", "simplify-while-loops", "while-loop-constant-sinking", "cse", "dce"),
    "apply-xla-transforms",  # calls our hook
)


def _through_mlir(pipeline: str, source: str | bytes) -> str:
    host = host_named()
    module = host.ir.Module.parse(source, new_context())
    host.run_passes(module.operation, pipeline)
    return module.operation.get_asm(binary=True, assume_verified=True).decode()


def bytecode_of(module: Any) -> bytes:
    from mlir_passes.formats.writing import write_bytecode

    write_bytecode(module, file := BytesIO())
    return file.getvalue()


def written_like(source: bytes, module: Any) -> bytes:
    """As bytecode if `source` is, and otherwise as text."""
    from mlir_passes.formats.writing import to_utf8

    return bytecode_of(module) if source.startswith(b"ML\xefR") else to_utf8(module)


def simplified(source: bytes, **options: Any) -> bytes:
    from mlir_passes import simplify
    from mlir_passes.formats.reading import read_module

    simplify(module := read_module(source), **options)
    return written_like(source, module)


def mlir_passes(numerics: str) -> Simplify:
    from mlir_passes import simplify_text

    return partial(simplify_text, numerics=numerics)


def canonicalizer(_: str) -> Simplify:
    return partial(_through_mlir, "inline,canonicalize,cse,symbol-dce")


def xla(_: str) -> Simplify:
    """XLA has no call that only simplifies. So a hook takes the module, then fails, which spares code generation."""
    import jax
    from jax.extend.xla import register_hlo_module_transformation
    from jaxlib import _jax

    device, options, modules = jax.devices("cpu")[0], _jax.CompileOptions(), []
    options.env_option_overrides = [("xla_enable_hlo_passes_only", ",".join(_XLA_PASSES))]

    def take_and_stop(module: bytes) -> None:
        modules.append(module)
        raise InterruptedError

    register_hlo_module_transformation(take_and_stop, name="benchmark", platforms="cpu")

    def simplify(text: str) -> str:
        with suppress(jax.errors.JaxRuntimeError):
            device.client.compile_and_load(text, [device], options)
        if not modules:
            raise ValueError("XLA does not accept the program")
        return _through_mlir("", _jax.mlir.hlo_to_stablehlo(modules.pop()))

    return simplify


def enzyme_jax(_: str) -> Simplify:
    """Its default patterns, once moving transposes and reshapes up and once down."""
    from enzyme_ad.jax import enzyme_call
    from enzyme_ad.jax.primitives import optimization_passes

    rounds = [optimization_passes(transpose_propagate=way, reshape_propagate=way) for way in ("up", "down")]
    pipeline = ",".join([*rounds, "cse", "symbol-dce"])

    def simplify(text: str) -> str:
        entry, output = enzyme_call.run_pass_pipeline([], text, pipeline)
        # Its notes on what it has proved are in a dialect that XLA lacks.
        output = re.sub(r"enzymexla\.\w+ = \[(\[[^][]*\]|[^][])*\](, )?", "", output).replace(", }", "}")
        return output.replace(f"private @{entry}(", "public @main(")

    return simplify


SIMPLIFIERS = {"mlir-passes": mlir_passes, "XLA": xla, "Enzyme-JAX": enzyme_jax, "MLIR canonicalize": canonicalizer}

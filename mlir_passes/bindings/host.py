"""A host is one build of the MLIR Python bindings. Objects of different hosts cannot be mixed."""

import sys
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from mlir_passes.errors import Error

JAXLIB, IREE, TORCH_MLIR = "jaxlib.mlir", "iree.compiler", "torch_mlir"
_REQUIREMENTS = {IREE: "'mlir-passes[iree]'", TORCH_MLIR: "torch-mlir"}
# The parser cannot load these itself, and to load them takes as long as to parse a hundred ops.
RARE_DIALECTS = (b"quant", b"complex", b"affine", b"ub.")


class Host:
    """The generic binding modules of one package, such as `jaxlib.mlir` or `iree.compiler`."""

    def __init__(self, package: str) -> None:
        self.package = package
        self.ir: Any = import_module(f"{package}.ir")
        native = import_module(f"{package}._mlir_libs._mlir")
        self.rewrite: Any = native.rewrite
        self.passmanager: Any = native.passmanager
        self._registry = native.globals
        # The bindings retry the import of a dialect's missing Python module for each op, but remember a success.
        missing = ("tensor", "shape") if package == JAXLIB else ("stablehlo", "chlo")
        self.skip_wrappers(*(name for name in missing if not self._registry._check_dialect_module_loaded(name)))

    def skip_wrappers(self, *dialects: str) -> None:
        """Keep the bindings from importing the Python classes of these dialects when they meet an op."""
        for dialect in dialects:
            name = f"{self.package}.dialects.{dialect}"
            if name not in sys.modules:
                sys.modules[name] = ModuleType(name)
                self._registry._check_dialect_module_loaded(dialect)
                del sys.modules[name]

    def run_passes(self, operation: Any, pipeline: str) -> None:
        """Run native passes on `operation`, without verifying it afterwards."""
        manager = self.passmanager.PassManager.parse(f"any({pipeline})", operation.context)
        manager.enable_verifier(False)
        manager.run(operation)


@cache
def host_named(package: str = JAXLIB) -> Host:
    try:
        return Host(package)
    except ModuleNotFoundError:
        if package not in _REQUIREMENTS:
            raise
        raise Error(f"this needs the MLIR bindings in {package}: pip install {_REQUIREMENTS[package]}") from None


def host_of(operation: Any) -> Host:
    """The host that made `operation`, which may also be a module."""
    return host_named(type(operation.operation).__module__.partition("._mlir_libs")[0])


def host_of_context(context: Any) -> Host:
    # JAX makes its contexts from a subclass of its own.
    native_class = type(context).__mro__[-2]
    return host_named(native_class.__module__.partition("._mlir_libs")[0])


def stablehlo_library() -> Any:
    """jaxlib's functions for portable artifacts and for the interpreter."""
    return import_module(f"{JAXLIB}._mlir_libs._stablehlo")


def import_hlo(text: str) -> bytes:
    """XLA's HLO text as MLIR bytecode. Raises `RuntimeError` with the parser's complaints."""
    module = import_module("jaxlib._hlo").hlo_module_from_text(text)
    return import_module("jaxlib._jax").mlir.hlo_to_stablehlo(module.as_serialized_hlo_module_proto())


def refine_shapes(bytecode: bytes, **options: bool) -> bytes:
    """What JAX does to an export with symbolic sizes before it compiles it."""
    return import_module("jaxlib._jax").mlir.refine_polymorphic_shapes(bytecode, **options)


@cache
def register_mhlo_passes() -> None:
    import_module(f"{JAXLIB}._mlir_libs._mlirHlo").register_mhlo_passes()


def new_context(package: str = JAXLIB, *, rare_dialects: bool = True) -> Any:
    """A single-threaded context that knows StableHLO and, in jaxlib, every other dialect that an exporter emits."""
    if package == JAXLIB:
        return _new_jaxlib_context(rare_dialects)
    context = host_named(package).ir.Context()
    context.enable_multithreading(False)
    if package == TORCH_MLIR:
        import_module(f"{package}._mlir_libs._stablehlo").register_dialect(context)
    return context


def _new_jaxlib_context(rare_dialects: bool) -> Any:
    host = host_named()
    # The native modules register the dialects; their Python wrappers are slow to import and slow down every callback.
    extensions, stablehlo, chlo, mhlo, sdy = (
        import_module(f"{JAXLIB}._mlir_libs.{name}")
        for name in ("_jax_mlir_ext", "_stablehlo", "_chlo", "_mlirHlo", "_sdy")
    )
    _register_passes()
    dialects = host.ir.DialectRegistry()
    extensions.register_dialects(dialects)
    context = host.ir.Context()
    context.enable_multithreading(False)
    context.append_dialect_registry(dialects)
    stablehlo.register_dialect(context)
    # MLIR loads these when it meets them.
    for register in (chlo.register_dialect, sdy.register_dialect, mhlo.register_mhlo_dialect):
        register(context, load=False)
    if rare_dialects:
        # No call loads them, but this pass depends on them.
        empty = host.ir.Module.parse("", context)
        host.run_passes(empty.operation, "vhlo-legalize-to-stablehlo")
    return context


@cache
def _register_passes() -> None:
    stablehlo_library().register_stablehlo_passes()

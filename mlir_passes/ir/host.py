"""A host is one build of the MLIR Python bindings. Objects of different hosts cannot be mixed."""

from functools import cache
from importlib import import_module
from typing import Any

JAXLIB = "jaxlib.mlir"


class Host:
    """The generic binding modules of one package, such as `jaxlib.mlir` or `iree.compiler`."""

    def __init__(self, package: str) -> None:
        self.package = package
        self.ir: Any = import_module(f"{package}.ir")
        native = import_module(f"{package}._mlir_libs._mlir")
        self.rewrite: Any = native.rewrite
        self.passmanager: Any = native.passmanager

    def run_passes(self, operation: Any, pipeline: str) -> None:
        """Run native passes on `operation`, without verifying it afterwards."""
        manager = self.passmanager.PassManager.parse(f"any({pipeline})", operation.context)
        manager.enable_verifier(False)
        manager.run(operation)


@cache
def host_named(package: str = JAXLIB) -> Host:
    return Host(package)


def host_of(operation: Any) -> Host:
    """The host that made `operation`, which may also be a module."""
    return host_named(type(operation.operation).__module__.partition("._mlir_libs")[0])


def new_context() -> Any:
    """A single-threaded jaxlib context that knows every dialect an exporter emits."""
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
    for library in (stablehlo, chlo, sdy):
        library.register_dialect(context)
    mhlo.register_mhlo_dialect(context)
    # No call loads the quant dialect, but this pass depends on it.
    empty = host.ir.Module.parse("", context)
    host.run_passes(empty.operation, "vhlo-legalize-to-stablehlo")
    return context


@cache
def _register_passes() -> None:
    import_module(f"{JAXLIB}._mlir_libs._stablehlo").register_stablehlo_passes()

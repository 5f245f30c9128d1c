"""The CPU back ends. Each compiles a program, and gives a function that runs it and waits for its results."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from mlir_passes.bindings.host import host_named
from mlir_passes.datatypes.elements import ELEMENTS
from mlir_passes.formats.reading import read_module
from mlir_passes.verify.inputs import Style, draw

Run = Callable[[], Sequence[Any]]


def arguments_for(text: str) -> list[np.ndarray]:
    module, random = read_module(text), np.random.default_rng(0)
    main = host_named().ir.SymbolTable(module.operation)["main"]
    types = [argument.type for argument in main.regions[0].blocks[0].arguments]
    if not all(type_.has_static_shape for type_ in types):
        raise ValueError("its arguments have dynamic shapes; fix them with --arg-shape")
    return [draw(random, tuple(t.shape), ELEMENTS[str(t.element_type)].dtype, Style.WEIGHTS, ()) for t in types]


class Xla:
    def __init__(self, arguments: list[np.ndarray]) -> None:
        import jax
        from jaxlib import _jax
        from jaxlib.cpu import _lapack

        jax.config.update("jax_enable_x64", True)
        _lapack.initialize()
        self._device, self._options = jax.devices("cpu")[0], _jax.CompileOptions()
        self._arguments = [jax.device_put(array, self._device) for array in arguments]

    def compile(self, text: str) -> Any:
        return self._device.client.compile_and_load(text, [self._device], self._options)

    def load(self, executable: Any) -> Run:
        return lambda: [result.block_until_ready() for result in executable.execute(self._arguments)]


class Iree:
    def __init__(self, arguments: list[np.ndarray]) -> None:
        import iree.compiler
        import iree.runtime

        self._compiler, self._runtime = iree.compiler, iree.runtime
        # This driver runs on the calling thread, so a call returns when its results are ready.
        self._config = iree.runtime.Config("local-sync")
        self._arguments = [iree.runtime.asdevicearray(self._config.device, array) for array in arguments]

    def compile(self, text: str) -> Any:
        flags = ["--iree-llvmcpu-target-cpu=host", "--iree-opt-level=O2", "--mlir-disable-threading"]
        flags.append("--iree-llvmcpu-stack-allocation-limit=4194304")
        return self._compiler.compile_str(text, input_type="stablehlo", target_backends=["llvm-cpu"], extra_args=flags)

    def load(self, executable: Any) -> Run:
        module = self._runtime.VmModule.copy_buffer(self._config.vm_instance, executable)
        main = self._runtime.load_vm_module(module, self._config)["main"]

        def run() -> Sequence[Any]:
            results = main(*self._arguments)
            return results if isinstance(results, tuple | list) else [results]

        return run


RUNNERS = {"XLA": Xla, "IREE": Iree}

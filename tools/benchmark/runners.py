"""The CPU back ends. Each compiles a program, and gives a function that runs it and waits for its results."""

import os
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mlir_passes.bindings.host import host_named
from mlir_passes.datatypes.elements import ELEMENTS
from mlir_passes.formats.reading import read_module
from mlir_passes.formats.writing import to_text
from mlir_passes.measuring.child.effects import stand_in_callbacks
from mlir_passes.verify.inputs import Style, draw
from tools.benchmark.programs import Program


class Compiled(NamedTuple):
    run: Callable[[], Sequence[Any]]
    # The CPU time of compiling.
    seconds: float | None = None
    # Of arguments, results and temporaries, if the back end tells.
    peak_bytes: int | None = None


def use_one_core() -> None:
    """The back ends size their thread pools by this, so it comes before they start."""
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def arguments_for(program: Program) -> list[np.ndarray]:
    if program.inputs:
        return list(np.load(program.inputs).values())
    module, random = read_module(program.path.read_bytes()), np.random.default_rng(0)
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
        self._devices = _jax.DeviceList((self._device,))
        self._arguments = [jax.device_put(array, self._device) for array in arguments]

    def compile(self, source: bytes) -> Compiled:
        module = read_module(source)
        # Libraries call back to raise errors. The branches stay, and fail the measurement if they are taken.
        callbacks = stand_in_callbacks(module)
        start = time.process_time()
        executable = self._device.client.compile_and_load(module, self._devices, self._options, callbacks)
        seconds, memory = time.process_time() - start, executable.get_compiled_memory_stats()
        return Compiled(
            lambda: [result.block_until_ready() for result in executable.execute(self._arguments)],
            seconds,
            memory.argument_size_in_bytes + memory.output_size_in_bytes + memory.temp_size_in_bytes,
        )


class Iree:
    def __init__(self, arguments: list[np.ndarray]) -> None:
        import iree.compiler
        import iree.runtime

        self._compiler, self._runtime = iree.compiler, iree.runtime
        # This driver runs on the calling thread, so a call returns when its results are ready.
        self._config = iree.runtime.Config("local-sync")
        self._arguments = [iree.runtime.asdevicearray(self._config.device, array) for array in arguments]

    def compile(self, source: bytes) -> Compiled:
        flags = ["--iree-llvmcpu-target-cpu=host", "--iree-opt-level=O2", "--mlir-disable-threading"]
        flags.append("--iree-llvmcpu-stack-allocation-limit=4194304")
        text, start = to_text(read_module(source)), _cpu_seconds_with_children()
        code = self._compiler.compile_str(text, input_type="stablehlo", target_backends=["llvm-cpu"], extra_args=flags)
        seconds = _cpu_seconds_with_children() - start
        module = self._runtime.VmModule.copy_buffer(self._config.vm_instance, code)
        main = self._runtime.load_vm_module(module, self._config)["main"]

        def run() -> Sequence[Any]:
            results = main(*self._arguments)
            return results if isinstance(results, tuple | list) else [results]

        return Compiled(run, seconds)


def on_onnx_runtime(model: Path, arguments: list[np.ndarray]) -> Compiled:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
    named = {port.name: array for port, array in zip(session.get_inputs(), arguments)}
    return Compiled(lambda: session.run(None, named))


def _cpu_seconds_with_children() -> float:
    """IREE compiles in a process of its own."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


RUNNERS: dict[str, Callable[[list[np.ndarray]], Xla | Iree]] = {"xla": Xla, "iree": Iree}

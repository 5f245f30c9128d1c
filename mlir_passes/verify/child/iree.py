"""Running a module on IREE's CPU back end."""

from typing import Any

import numpy as np

from mlir_passes.verify.protocol import Run

_FLAGS = [
    "--iree-opt-level=O2",
    "--iree-llvmcpu-target-cpu=host",
    "--iree-llvmcpu-stack-allocation-limit=4194304",
    "--iree-input-demote-f64-to-f32=false",
]


def compiled_for_iree(module: Any) -> tuple[Any, Any]:
    """The function `main`, and the device that it runs on."""
    from iree import compiler, runtime

    text = module.operation.get_asm(binary=True, assume_verified=True)
    binary = compiler.compile_str(text, input_type="stablehlo", target_backends=["llvm-cpu"], extra_args=_FLAGS)
    # This driver runs on the calling thread, so a call returns when its results are ready.
    config = runtime.Config("local-sync")
    loaded = runtime.load_vm_module(runtime.VmModule.copy_buffer(config.vm_instance, binary), config)
    return loaded["main"], config.device


def on_iree(module: Any) -> Run:
    main, _ = compiled_for_iree(module)

    def run(arrays: list[np.ndarray]) -> list[np.ndarray]:
        results = main(*arrays)
        return [np.array(result.to_host()) for result in (results if isinstance(results, tuple | list) else [results])]

    return run

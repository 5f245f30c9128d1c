"""A module that is compiled as its back end's users would, on arguments that are already on the device."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any, Protocol

import numpy as np

from mlir_passes.measuring.child.devices import compile_options, handle_of
from mlir_passes.measuring.child.effects import NEEDS_CALLBACK, stand_in_callbacks
from mlir_passes.measuring.setting import Device
from mlir_passes.verify.child.iree import compiled_for_iree
from mlir_passes.verify.child.xla import load_lapack
from mlir_passes.verify.emitting import call_target, main_block, ops_in
from mlir_passes.verify.protocol import CannotRun

_DONATION = ("tf.aliasing_output", "jax.buffer_donor")


class Runner(Protocol):
    # Beside its arguments and results. 0 if the back end does not say.
    temporary_bytes: int
    # The arguments that a run uses up.
    donated: Sequence[int]

    def place(self, array: np.ndarray) -> Any: ...

    def run(self, placed: list[Any]) -> list[Any]:
        """Returns when the results are ready."""

    def fetch(self, result: Any) -> np.ndarray: ...


class OnXla:
    def __init__(self, module: Any, device: Device) -> None:
        from jaxlib import _jax, xla_client

        self._device, ops = handle_of(device), ops_in(module)
        if any((call_target(op) or "").startswith("lapack_") for op in ops):
            load_lapack()
        options = compile_options(self._device)
        options.executable_build_options.use_shardy_partitioner = any(op.name == "sdy.mesh" for op in ops)
        attributes = main_block(module).owner.attributes
        notes = attributes["arg_attrs"] if "arg_attrs" in attributes else ()  # noqa: SIM401
        self.donated: Sequence[int] = [i for i, own in enumerate(notes) if any(name in own for name in _DONATION)]
        self._sharding = _jax.GSPMDSharding([self._device], xla_client.HloSharding.replicate())
        devices = _jax.DeviceList((self._device,))
        self._loaded = self._device.client.compile_and_load(module, devices, options, stand_in_callbacks(module))
        self.temporary_bytes = self._loaded.get_compiled_memory_stats().temp_size_in_bytes

    def place(self, array: np.ndarray) -> Any:
        from jaxlib import _jax

        abstract = SimpleNamespace(shape=array.shape, dtype=array.dtype, weak_type=False)
        placed = _jax.batched_device_put(
            abstract, self._sharding, [array], [self._device], force_copy=True, enable_x64=True
        )
        placed.block_until_ready()
        return placed

    def run(self, placed: list[Any]) -> list[Any]:
        try:
            results = self._loaded.execute(placed)
            for result in results:
                result.block_until_ready()
        except RuntimeError as error:
            if NEEDS_CALLBACK in str(error):
                raise CannotRun(NEEDS_CALLBACK) from None
            raise
        return results

    def fetch(self, result: Any) -> np.ndarray:
        # Without JAX, an array has no other way to the host that serves every device and element type.
        return np.array(result._single_device_array_to_np_array_did_copy()[0])


class OnIree:
    temporary_bytes = 0
    donated: Sequence[int] = ()

    def __init__(self, module: Any) -> None:
        self._main, self._device = compiled_for_iree(module)

    def place(self, array: np.ndarray) -> Any:
        from iree import runtime

        return runtime.asdevicearray(self._device, array)

    def run(self, placed: list[Any]) -> list[Any]:
        results = self._main(*placed)
        return list(results) if isinstance(results, tuple | list) else [results]

    def fetch(self, result: Any) -> np.ndarray:
        return np.array(result.to_host())

"""Running a static module on XLA's CPU back end."""

import math
from functools import cache
from types import SimpleNamespace
from typing import Any

import numpy as np
from jaxlib.version import __version_info__

from mlir_passes.verify.child.devices import keep_ports_whole
from mlir_passes.verify.emitting import call_target, i32, ops_in
from mlir_passes.verify.protocol import Devices, Shape

# XLA reads an array in place if it starts at a multiple of this many bytes.
ALIGNMENT = 64
# The program runs a few times only, and must round where it says it does.
_QUICK_AND_LITERAL = [
    ("xla_backend_optimization_level", 0),
    ("xla_allow_excess_precision", False),
    ("xla_cpu_parallel_codegen_split_count", 1),
    # The older code generator takes a third of the time, and later versions lack it.
    *([("xla_cpu_use_fusion_emitters", False)] if __version_info__ < (0, 11) else []),
]


class Executable:
    def __init__(self, module: Any, devices: Devices, *, optimized: bool) -> None:
        from jaxlib import _jax, xla_client

        client, ops = cpu_client(devices.count), ops_in(module)
        if any((call_target(op) or "").startswith("lapack_") for op in ops):
            load_lapack()
        options = xla_client.CompileOptions()
        if not optimized:
            options.env_option_overrides = _QUICK_AND_LITERAL
        options.num_replicas, options.num_partitions = devices.replicas, devices.partitions
        module.operation.attributes["mhlo.num_replicas"] = i32(devices.replicas)
        module.operation.attributes["mhlo.num_partitions"] = i32(devices.partitions)
        options.device_assignment = _jax.DeviceAssignment.create(np.arange(devices.count).reshape(devices.replicas, -1))
        build = options.executable_build_options
        build.use_spmd_partitioning = devices.partitions > 1
        build.use_shardy_partitioner = devices.partitions > 1 and any(op.name == "sdy.mesh" for op in ops)
        if devices.partitions > 1:
            keep_ports_whole(module)
        self._layout, self._devices = devices, client.devices()
        self._loaded = client.compile_and_load(str(module), _jax.DeviceList(tuple(self._devices)), options)
        whole = xla_client.HloSharding.replicate()
        self._on_all = _jax.GSPMDSharding(self._devices, whole)
        self._on_each = [_jax.GSPMDSharding([device], whole) for device in self._devices]

    def __call__(self, arrays: list[np.ndarray], common: list[np.ndarray]) -> list[np.ndarray]:
        """With several replicas, `arrays` and the results have a first axis for them. `common` follow `arrays`."""
        replicas, partitions = self._layout.replicas, self._layout.partitions
        if replicas == 1:
            arrays, common = [], arrays + common
        copies = [[array[i // partitions, ...] for i in range(len(self._devices))] for array in arrays]
        copies += [[array] * len(self._devices) for array in common]
        results = self._loaded.execute_sharded(list(map(self._placed, copies))).disassemble_into_single_device_arrays()
        return [np.stack(shards[::partitions]) if replicas > 1 else np.asarray(shards[0]) for shards in results]

    def _placed(self, copies: list[np.ndarray]) -> Any:
        from jaxlib import _jax

        abstract = SimpleNamespace(shape=copies[0].shape, dtype=copies[0].dtype, weak_type=False)
        # Put all at once, each device would get the first copy.
        parts = [
            _jax.batched_device_put(abstract, alone, [copy], [device], enable_x64=True)
            for copy, device, alone in zip(copies, self._devices, self._on_each)
        ]
        return _jax.ArrayImpl(abstract, self._on_all, parts, committed=True, _skip_checks=True)


def aligned_empty(shape: Shape, dtype: np.dtype) -> np.ndarray:
    size = math.prod(shape) * dtype.itemsize
    raw = np.empty(size + ALIGNMENT, np.uint8)
    start = -raw.ctypes.data % ALIGNMENT
    return raw[start : start + size].view(dtype).reshape(shape)


@cache
def cpu_client(device_count: int) -> Any:
    from jaxlib import xla_client

    return xla_client.make_cpu_client(asynchronous=False, num_devices=device_count)


@cache
def load_lapack() -> None:
    from jaxlib import lapack, xla_client
    from jaxlib.cpu import _lapack

    for name, target, api_version in lapack.registrations()["cpu"]:
        xla_client.register_custom_call_target(name, target, "cpu", api_version)
    _lapack.initialize()

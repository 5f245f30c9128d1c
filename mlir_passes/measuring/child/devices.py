"""Finding a device of XLA's. jaxlib alone has the CPU, and JAX loads the plug-ins for the others."""

import sys
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np

from mlir_passes.measuring.setting import Device
from mlir_passes.verify.child.xla import cpu_client
from mlir_passes.verify.protocol import CannotRun


def identified(wanted: Device) -> Device:
    platform = wanted.platform or _default_platform()
    return Device(platform, wanted.number, handle_of(Device(platform, wanted.number)).device_kind)


@cache
def handle_of(device: Device) -> Any:
    if device.platform == "cpu":
        # jaxlib looks for JAX when it returns an array, and does as well without it.
        sys.modules.setdefault("jax", None)  # type: ignore[arg-type]
        return cpu_client(1).devices()[0]
    if not find_spec("jax"):
        raise CannotRun(f"only JAX can reach {device.platform}: pip install 'mlir-passes[jax]'")
    import jax

    return jax.local_devices(backend=device.platform)[device.number]


def compile_options(handle: Any) -> Any:
    """Only JAX knows where the libraries of an accelerator are."""
    from jaxlib import _jax, xla_client

    if handle.platform == "cpu":
        options = xla_client.CompileOptions()
    else:
        from jax.extend.backend import get_compile_options

        options = get_compile_options(1, 1, backend=handle.client)
    options.device_assignment = _jax.DeviceAssignment.create(np.array([[handle.id]]))
    return options


def _default_platform() -> str:
    if not find_spec("jax"):
        return "cpu"
    from jax.extend.backend import backends, get_backend

    # A client calls its platform `gpu`, where programs and profiles say `cuda` or `rocm`.
    default = get_backend()
    return next(name for name, client in backends().items() if client is default)

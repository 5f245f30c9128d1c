"""What measuring needs to know of the call that JAX is compiling for: its device, and its arguments."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import cache, partial
from typing import TYPE_CHECKING, Any

import jax
import numpy as np

from mlir_passes.backends.profile import Profile
from mlir_passes.jax import internals, modules
from mlir_passes.measuring.machine import runner_of
from mlir_passes.measuring.setting import Device, Setting

if TYPE_CHECKING:
    from mlir_passes.verify.protocol import Port

# JAX comes here only for a call that its own dispatch has not met before.
_FIRST_CALL = "pjit:_pjit_call_impl_python"
_arguments: ContextVar[Sequence[Any] | None] = ContextVar("arguments", default=None)


def prepare_to_measure(profile: Profile | None) -> None:
    """Raises `Error` if the profile's back end does not run here, or if this JAX differs from those that we know."""
    if profile:
        runner_of(profile)
    with modules.LOCK:
        _wrap_once()


def setting_of(computation: Any, platforms: Sequence[str], finish: Callable[[Any], None]) -> Setting:
    """Without a `computation`, the program is an export or a part of another, and its arguments are made up."""
    device = Device(platforms[0] if platforms else None)
    if computation is None:
        return Setting(device, finish=finish)
    for handle in list(computation._device_list or ())[:1]:
        if handle in (local := handle.client.local_devices()):
            device = Device(device.platform, local.index(handle), handle.device_kind)
    return Setting(device, arguments=partial(_copied, computation, _arguments.get()), finish=finish)


@cache
def _wrap_once() -> None:
    internals.function(_FIRST_CALL, "args", "jaxpr", may_take_more=True)
    internals.wrap(_FIRST_CALL, _first_call)


def _first_call(original: Callable[..., Any], *args: Any, **parameters: Any) -> Any:
    token = _arguments.set(args)
    try:
        return original(*args, **parameters)
    finally:
        _arguments.reset(token)


def _copied(computation: Any, arguments: Sequence[Any] | None, ports: Sequence["Port"]) -> dict[int, np.ndarray]:
    """A program takes the arrays that it closes over, and then the arguments that it uses."""
    closed = list(computation.const_args)
    kept = sorted(computation.compile_args["kept_var_idx"])
    every = [*closed, *(arguments or ())]
    values = [every[i] for i in kept] if len(kept) == len(ports) and max(kept, default=-1) < len(every) else closed
    copies = {i: _copy(value, port) for i, (value, port) in enumerate(zip(values, ports))}
    return {i: copy for i, copy in copies.items() if copy is not None}


def _copy(value: Any, port: "Port") -> np.ndarray | None:
    """Not a view, which would keep a buffer from being donated."""
    if isinstance(value, jax.Ref):
        value = value[...]
    if isinstance(value, jax.Array):
        if value.is_deleted() or not value.is_fully_addressable:
            return None
        if jax.dtypes.issubdtype(value.dtype, jax.dtypes.prng_key):
            value = jax.random.key_data(value)
    array = np.array(value)
    is_numeric = array.dtype.kind in "biufc" or array.dtype == port.dtype
    return array.astype(port.dtype, copy=False) if is_numeric and port.admits(array.shape) else None

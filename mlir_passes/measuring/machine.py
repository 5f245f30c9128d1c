"""This machine: whether a back end runs on it, and what sets it apart."""

import os
import platform
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from jaxlib.version import __version__ as jaxlib_version

from mlir_passes.backends.profile import Profile
from mlir_passes.backends.runners import obstacle_to
from mlir_passes.errors import OptionError

_VARIABLES = ("XLA_FLAGS", "JAX_PLATFORMS", "CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES")


def runner_of(profile: Profile | None) -> str:
    """Raises `OptionError` unless the profile's back end runs here."""
    if profile is None:
        raise OptionError("measuring needs a back end to time on: give --backend=xla or --backend=iree")
    if obstacle := obstacle_to(profile):
        raise OptionError(f"nothing can be timed on {profile.name}: {obstacle}")
    return str(profile.runner)


def core_count() -> int | None:
    """Of those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()


def description(runner: str) -> list[object]:
    """All that is known to bear on timings without starting a back end."""
    host = [platform.node(), platform.machine(), core_count(), *_lines_of(Path("/proc/cpuinfo"), "model name")[:1]]
    gpus = [_lines_of(path, "Model") for path in sorted(Path("/proc/driver/nvidia/gpus").glob("*/information"))]
    return [*host, gpus, jaxlib_version, _versions(runner), [os.environ.get(name) for name in _VARIABLES]]


def _versions(runner: str) -> list[str]:
    if runner == "iree":
        from importlib.metadata import version

        return [version("iree-base-compiler"), version("iree-base-runtime")]
    # A plug-in for a device has the version of jaxlib.
    plugins = find_spec("jax_plugins")
    folders = plugins.submodule_search_locations if plugins else None
    return sorted(path.name for folder in folders or () for path in Path(folder).glob("[!_]*"))


def _lines_of(path: Path, start: str) -> list[str]:
    with suppress(OSError):
        return [line for line in path.read_text(errors="replace").splitlines() if line.startswith(start)]
    return []

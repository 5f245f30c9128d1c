"""Whether a profile's back end is installed here."""

from importlib.util import find_spec

from mlir_passes.backends.profile import Profile


def obstacle_to(profile: Profile, device_count: int = 1) -> str | None:
    """Why a program cannot be run on the profile's back end."""
    if profile.runner is None:
        return "its profile names no back end that runs here"
    if profile.runner == "iree":
        if not (find_spec("iree") and find_spec("iree.compiler") and find_spec("iree.runtime")):
            return "that needs the packages iree-base-compiler and iree-base-runtime"
        if device_count > 1:
            return "the program is for several devices"
    return None

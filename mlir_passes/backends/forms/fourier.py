"""Forms of Fourier transforms."""

from mlir_passes.backends.form import form
from mlir_passes.ir.values import Op


@form("general-fft", "stablehlo.fft", way_out="its expansion needs --numerics=rounding, and a static length")
def general_fft(op: Op) -> bool:
    """Fourier transforms other than of one axis whose length is a power of two, with static shapes"""
    length, *others = op.operation.attributes["fft_length"]
    return bool(others) or length < 2 or length.bit_count() != 1 or not op.is_static

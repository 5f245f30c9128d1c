"""MLIR has written large constants of booleans with a bit for each, and with a byte."""

import numpy as np
import pytest

from mlir_passes import simplify_text

BITS = np.random.default_rng(0).random((7, 30)) < 0.5
FORMS = {"bits": np.packbits(BITS, bitorder="little"), "bytes": BITS.astype(np.uint8)}


@pytest.mark.parametrize("data", FORMS.values(), ids=FORMS)
def test_either_hex_form_is_read_and_a_list_is_written(data):
    text = f"""func.func @main() -> tensor<7x30xi1> {{
      %c = stablehlo.constant dense<"0x{data.tobytes().hex()}"> : tensor<7x30xi1>
      return %c : tensor<7x30xi1>
    }}"""
    assert str(BITS.astype(int).tolist()).replace(" ", "") in simplify_text(text)

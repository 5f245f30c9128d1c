import jax
import numpy as np

from mlir_passes import compare, simplify_text


def test_weights_are_padded_once_for_iree_and_the_result_stays():
    weights = np.random.default_rng(0).normal(size=(64, 49)).astype(np.float32)
    text = jax.jit(lambda x: x @ weights).lower(jax.ShapeDtypeStruct((64, 64), np.float32)).as_text()
    output = simplify_text(text, backend="iree")
    assert "stablehlo.pad" not in output and output.count("optimization_barrier") == 1
    assert simplify_text(output, backend="iree") == output
    assert compare(text, output)

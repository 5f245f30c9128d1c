"""`--platform`, on exports for several."""

from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from programs import op_counts

MATRIX = np.eye(3, dtype=np.float32) + 0.1


def by_platform(x):
    return jax.lax.platform_dependent(x, cpu=jnp.sin, cuda=jnp.cos, default=jnp.tanh)


def save(function, argument=MATRIX):
    exported = jax.export.export(jax.jit(function), platforms=["cuda", "cpu", "tpu"])(argument)
    Path("model.bin").write_bytes(exported.serialize())
    Path("model.mlir").write_text(exported.mlir_module())


@pytest.mark.parametrize(
    ("words", "kept"),
    [
        ("model.bin --platform=tpu", "tanh"),
        ("model.bin --platform=cuda --backend=iree", "cosine"),
        ("model.bin --backend=xla --verify", "sine"),
        ("model.bin --backend=coreml", "sine"),
        ("model.mlir --platform=1", "sine"),
    ],
)
def test_one_branch_is_left_and_no_index(opt_tool, words, kept):
    save(by_platform)
    done = opt_tool("--simplify", *words.split())
    assert op_counts(done.out) == {kept: 1} and "%arg1" not in done.out
    assert ("none of the tuning" in done.err) == ("cuda" in words)


def test_the_index_reaches_functions_that_are_not_inlined(opt_tool):
    @jax.jit
    def large(x):
        for _ in range(40):
            x = jnp.tanh(x @ x)
        return jnp.linalg.cholesky(x)

    save(lambda x: large(large(large(x))))
    done = opt_tool("--simplify", "--backend=iree", "model.bin")
    assert (done.status, done.err) == (0, "") and "custom_call" not in done.out


def test_an_export_is_written_back_for_that_platform(opt_tool):
    save(jnp.linalg.cholesky)
    assert opt_tool("--simplify", "--platform=cpu", "model.bin", "--emit-exported", "-o", "out.bin").status == 0
    loaded = jax.export.deserialize(bytearray(Path("out.bin").read_bytes()))
    assert loaded.platforms == ("cpu",)
    np.testing.assert_allclose(loaded.call(MATRIX), np.linalg.cholesky(MATRIX), atol=1e-6)


def test_arguments_are_counted_as_the_input_has_them(opt_tool):
    save(by_platform, jax.ShapeDtypeStruct(jax.export.symbolic_shape("n"), np.float32))
    assert "@main(%arg0: tensor<5xf32>" in opt_tool("--simplify", "--platform=cpu", "--arg-shape=1=5", "model.bin").out


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("model.bin --platform=rocm", "exported for cuda and cpu and tpu, and not for rocm"),
        ("model.bin --platform=3", "and not for 3"),
        ("model.mlir --platform=cpu", "give the position of cpu"),
        ("in.mlir --platform=0", "not for several platforms"),
        ("in.mlir --platform=cpu,cuda", "must be a name"),
    ],
)
def test_a_platform_that_cannot_be_found(opt_tool, words, said):
    save(by_platform)
    done = opt_tool("--simplify", *words.split())
    assert done.status in (1, 2) and said in done.err

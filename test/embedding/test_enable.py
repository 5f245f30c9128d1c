"""`enable`, seen through functions that plain `jax.jit` compiles."""

from concurrent.futures import ThreadPoolExecutor

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax._src import compiler
from jaxlib.mlir import ir

import mlir_passes
from mlir_passes.bindings.native import operations_named
from mlir_passes.jax import disable, enable, jit, reports

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

INFINITE = np.float32([np.inf, 1])
W = np.random.default_rng(0).normal(size=(40, 40)).astype(np.float32)


@pytest.fixture(autouse=True)
def disabled_afterwards():
    yield
    disable()


def erased(x):
    """NaN, unless `fast` has dropped the product with zero."""
    return jnp.cos(jnp.tanh(x * 0.0) + 1).sum()


def is_fast(function):
    return bool(np.isfinite(function(INFINITE)))


def test_each_switch_reaches_a_function_that_has_been_compiled():
    function = jax.jit(erased)
    assert not is_fast(function)
    enable(numerics="fast")
    assert is_fast(function)
    with enable():
        assert not is_fast(function)
    assert is_fast(function)
    disable()
    assert not is_fast(function)


def test_jit_keeps_its_own_options():
    exact = jit(erased, numerics="exact")
    with enable(numerics="fast"):
        assert not is_fast(exact) and not is_fast(jax.jit(lambda x: jnp.exp(-exact(x * 2) * 3)))


def test_each_program_is_reported_and_a_tiny_one_is_passed_through(capsys):
    with enable(numerics="fast", stats=True):
        jax.jit(erased)(INFINITE)
        jnp.sin(INFINITE)
    name, report = reports()[-1]
    assert name == "jit_erased" and report.after.ops < report.before.ops
    (line,) = capsys.readouterr().err.splitlines()
    assert f"jit_erased: ops {report.before.ops} -> {report.after.ops}" in line


def test_work_on_closed_over_arrays_is_folded():
    with enable():
        found = jax.jit(lambda x: x @ (jnp.asarray(W).T @ W))(W)
    np.testing.assert_allclose(found, W @ W.T @ W, atol=1e-3)
    assert reports()[-1].report.after.flops == reports()[-1].report.before.flops / 2


def test_threads_compile_at_once():
    def run(scale):
        return float(jax.jit(lambda x: erased(x) * scale)(INFINITE))

    with enable(numerics="fast"), ThreadPoolExecutor(4) as pool:
        np.testing.assert_allclose(list(pool.map(run, range(12))), 2 * np.cos(1) * np.arange(12), rtol=1e-6)


def raises(root, _):
    raise KeyError("a fault")


def calls_what_xla_lacks(root, options):
    report = mlir_passes.api.simplify_with(root, options)
    (cosine,) = operations_named(root, "stablehlo.cosine")
    with root.context, cosine.location, ir.InsertionPoint(cosine):
        target = {"call_target_name": ir.StringAttr.get("nobody_has_this")}
        call = ir.Operation.create("stablehlo.custom_call", [cosine.result.type], list(cosine.operands), target)
    cosine.result.replace_all_uses_with(call.result)
    return report


@pytest.mark.parametrize("fault", [raises, calls_what_xla_lacks])
@pytest.mark.parametrize("wrap", [jax.jit, jit], ids=["enable", "jit"])
def test_after_a_failure_the_original_is_compiled_with_one_warning(monkeypatch, fault, wrap):
    monkeypatch.setattr("mlir_passes.jax.simplifier.simplify_with", fault)
    function = wrap(lambda x: erased(x))
    with enable(), pytest.warns(UserWarning, match="JAX_DUMP_IR_TO") as caught:
        found = [function(np.float32([size, 1])) for size in (1, 2)]
    assert len(caught) == 1
    np.testing.assert_allclose(found, 2 * np.cos(1), rtol=1e-6)


def test_a_program_that_xla_refuses_anyway_gets_only_its_error():
    def unknown(x):
        return jax.ffi.ffi_call("nobody_has_this", jax.ShapeDtypeStruct((), x.dtype))(erased(x))

    with enable(), pytest.raises(jax.errors.JaxRuntimeError, match="nobody_has_this"):
        jax.jit(unknown)(INFINITE)


def test_a_jax_whose_hook_differs_is_refused(monkeypatch):
    monkeypatch.setattr(compiler, "backend_compile_and_load", lambda backend, program: None)
    with pytest.raises(mlir_passes.Error, match=r"backend_compile_and_load takes \(backend, program\)"):
        enable()

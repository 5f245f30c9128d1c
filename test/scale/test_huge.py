"""Tensors that would not fit in memory, and weights that are never read."""

import numpy as np
import pytest

import mlir_passes
from mlir_passes.ir.ops import constant
from tools.benchmark.writing import Function

HUGE = 10**12


@pytest.mark.parametrize("kind", ["splat", "iota"])
@pytest.mark.parametrize("name", ["add", "multiply", "divide", "maximum", "remainder", "power"])
def test_a_huge_splat_or_iota_is_never_expanded(kind, name):
    f = Function()
    three = f.constant(3, HUGE, element="i64")
    x = three if kind == "splat" else f.op("iota", shape=[HUGE], element="i64", fields="iota_dimension = 0")
    y = f.op(name, x, three)
    square = f.transpose(f.op("reshape", y, shape=[10**6] * 2), 1, 0)
    padded = f.pad(x, f.constant(0, element="i64"), 1, 2)
    text = f.returning(square, padded, f.slice(y, 5, HUGE), f.concatenate([x, y]), f.less(x, three))
    assert len(mlir_passes.simplify_text(text, checked=False, numerics="fast")) < 2 * len(text)


@pytest.mark.parametrize("kind", ["dense", "dense_resource"])
def test_weights_are_decoded_only_for_a_rule_that_changes_them(kind, monkeypatch):
    sizes, read_dense = [], constant.read_dense
    monkeypatch.setattr(constant, "read_dense", lambda *given: sizes.append(given[2].size) or read_dense(*given))
    data = np.arange(2**19, dtype=np.float32).tobytes().hex()
    f = Function()
    x = f.argument(1024, 512)
    value = f'dense<"0x{data}">' if kind == "dense" else "dense_resource<weights>"
    weights = f.op("constant", shape=x.shape, element="f32", fields=f"value = {value} : {x.type}")
    resources = "" if kind == "dense" else f'{{-# dialect_resources: {{builtin: {{weights: "0x04000000{data}"}}}} #-}}'
    uses = [f.op("abs", f.op(name, x, weights)) for name in ("add", "subtract", "multiply", "divide", "maximum")]
    mlir_passes.simplify_text(f.returning(*uses, f.less(x, weights)) + resources, numerics="fast")
    assert 2**19 not in sizes
    f.lines[1:] = []
    mlir_passes.simplify_text(f.returning(f.transpose(weights, 1, 0)) + resources)
    assert 2**19 in sizes

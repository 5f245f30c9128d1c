"""Beyond the fold limit, a fold only replaces data that goes away."""

import pytest
from programs import function, op_counts

import mlir_passes

RESOURCE = '{-# dialect_resources: {builtin: {weights: "0x04000000' + "0000803F00000040" * 2 + '"}} #-}'


def left(element, data="dense<[1.0, 2.0, 1.0, 2.0]>", also_returned=False, resources=""):
    body = f"""%w = stablehlo.constant {data} : T
               %r = stablehlo.convert %w : (T) -> tensor<4x{element}>
               return %r, {"%w" if also_returned else "%x"} : tensor<4x{element}>, T"""
    text = function("%x: T", f"tensor<4x{element}>, T", body) + resources
    return op_counts(mlir_passes.simplify_text(text, only=["fold"], fold_limit=3))["convert"]


@pytest.mark.parametrize(("element", "converts"), [("bf16", 0), ("i32", 0), ("f64", 1)])
def test_weights_fold_unless_they_grow(element, converts):
    assert left(element) == converts


def test_shared_weights_are_not_copied():
    assert left("bf16", also_returned=True) == 1


def test_a_resource_folds_unless_its_data_is_missing():
    assert left("bf16", "dense_resource<weights>", resources=RESOURCE) == 0
    assert left("bf16", "dense_resource<weights>") == 1


def test_a_dot_reads_large_weights_as_they_are_stored():
    body = """%w = stablehlo.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : M
              %t = stablehlo.transpose %w, dims = [1, 0] : (M) -> M
              %r = stablehlo.dot_general %x, %t, contracting_dims = [1] x [0] : (M, M) -> M
              return %r : M"""
    text = function("%x: M", "M", body).replace("M", "tensor<2x2xf32>")
    assert "contracting_dims = [1] x [1]" in mlir_passes.simplify_text(text, fold_limit=3)
    assert "contracting_dims = [1] x [0]" in mlir_passes.simplify_text(text, fold_limit=4)

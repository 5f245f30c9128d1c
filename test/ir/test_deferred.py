import numpy as np
import pytest

import mlir_passes
from mlir_passes.formats.reading import read_module
from mlir_passes.ir import deferred
from mlir_passes.ir.graph import Graph

WEIGHTS = np.random.default_rng(0).normal(size=(200, 200)).astype(np.float32)
TYPE = "tensor<200x200xf32>"


def constant(array):
    return f'stablehlo.constant dense<"0x{array.tobytes().hex()}"> : {TYPE}'


def returned(body, *results):
    types = ", ".join([TYPE] * len(results))
    text = f"func.func @f() -> ({types}) {{\n{body}\nreturn {', '.join(results)} : {types}\n}}"
    module = read_module(mlir_passes.simplify_text(text))
    return module, Graph(module.operation).blocks[1].returned


def test_only_the_last_of_a_chain_of_folds_reaches_mlir(monkeypatch):
    written, write = [], deferred.write_dense
    monkeypatch.setattr(deferred, "write_dense", lambda *arguments: written.append(1) or write(*arguments))
    steps = "\n".join(f"%{i + 1} = stablehlo.add %{i}, %{i} : {TYPE}" for i in range(10))
    _module, (result,) = returned(f"%0 = {constant(WEIGHTS)}\n{steps}", "%10")
    np.testing.assert_array_equal(result.array, WEIGHTS * 1024)
    assert len(written) == 1


@pytest.mark.parametrize("other", ["%same", "%flipped"])
def test_equal_constants_are_still_merged(other):
    body = f"""%minus = {constant(-WEIGHTS)}
    %first = stablehlo.negate %minus : {TYPE}
    %same = {constant(WEIGHTS)}
    %upside_down = {constant(WEIGHTS[::-1])}
    %flipped = stablehlo.reverse %upside_down, dims = [0] : {TYPE}"""
    _module, (first, second) = returned(body, "%first", other)
    assert first is second


def test_a_result_of_equal_elements_is_a_splat():
    _module, (result,) = returned(f"%0 = {constant(WEIGHTS)}\n%1 = stablehlo.divide %0, %0 : {TYPE}", "%1")
    assert result.splat == 1

"""Regions that are larger than the search may look at, or that many layers share."""

import re

import mlir_passes
from mlir_passes.rules.simplify.propagation.region import Region
from mlir_passes.verify import compare

FLAT, WIDE = "tensor<6xi32>", "tensor<2x3xi32>"


def chain(length):
    """A sum of many reshaped terms, each of which is next to the same long region."""
    lines = [f"%x0 = stablehlo.not %a : {FLAT}", f"%s0 = stablehlo.not %b : {WIDE}"]
    for i in range(1, length + 1):
        lines += [
            f"%x{i} = stablehlo.custom_call @next(%x{i - 1}) : ({FLAT}) -> {FLAT}",
            f"%r{i} = stablehlo.reshape %x{i} : ({FLAT}) -> {WIDE}",
            f"%s{i} = stablehlo.add %s{i - 1}, %r{i} : {WIDE}",
        ]
    body = "\n".join(lines)
    return f"func.func @main(%a: {FLAT}, %b: {WIDE}) -> {WIDE} {{\n{body}\nreturn %s{length} : {WIDE}\n}}"


def test_a_long_region_takes_linear_work_and_settles(monkeypatch):
    joins = []
    join = Region._join
    monkeypatch.setattr(Region, "_join", lambda *arguments: joins.append(1) or join(*arguments))
    counts = []
    for length in (500, 2000):
        joins.clear()
        output = mlir_passes.simplify_text(chain(length), only=["propagation"])
        counts.append(len(joins))
        assert output.count("stablehlo.reshape") <= 2
        assert mlir_passes.simplify_text(output, only=["propagation"]) == output
    assert counts[1] < 5 * counts[0]


def test_layers_share_the_new_form_of_their_mask():
    layers, flat, wide = 10, "tensor<3x4xi32>", "tensor<3x2x2xi32>"
    lines = [f"%mask = stablehlo.broadcast_in_dim %m, dims = [0] : (tensor<3xi32>) -> {wide}"]
    for i in range(layers):
        lines += [
            f"%r{i} = stablehlo.reshape %x{i} : ({flat}) -> {wide}",
            f"%s{i} = stablehlo.add %r{i}, %mask : {wide}",
            f"%x{i + 1} = stablehlo.reshape %s{i} : ({wide}) -> {flat}",
        ]
    body = "\n".join(lines)
    text = f"func.func @main(%x0: {flat}, %m: tensor<3xi32>) -> {flat} {{\n{body}\nreturn %x{layers} : {flat}\n}}"
    output = mlir_passes.simplify_text(text, only=["propagation"])
    assert re.findall(r"stablehlo\.(\w+)", output) == ["broadcast_in_dim"] + ["add"] * layers
    assert compare(text, output, numerics="exact")

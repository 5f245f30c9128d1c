"""Preconditions that are easiest to reach with one rule alone, since another would fire first in a lit file.

Each program in a declines.txt starts with `// RULE [FLAGS]: REASON`. That rule runs alone, and must give that reason.
"""

import pytest
from programs import function

from mlir_passes.cli import main
from tools.rule_files import cases


@pytest.fixture
def explain(tmp_path, capfd):
    def run(text, rule, *flags):
        (tmp_path / "in.mlir").write_text(text)
        status = main(["--simplify", "--only", rule, "--explain-rule", rule, *flags, str(tmp_path / "in.mlir")])
        explanation = capfd.readouterr().err
        assert status == 0, explanation
        return explanation

    return run


@pytest.mark.parametrize("case", cases("declines.txt"), ids=lambda case: case.rule)
def test_a_rule_declines(case):
    assert case.gives_its_reason(), case.reason


def concatenate(name, prefix, count, rest):
    """Arguments `%<prefix>0` and so on, each of type tensor<1x`rest`>, and the op that joins them."""
    names, piece = [f"%{prefix}{i}" for i in range(count)], f"tensor<1x{rest}>"
    signature = f"({', '.join([piece] * count)}) -> tensor<{count}x{rest}>"
    joined = f"{name} = stablehlo.concatenate {', '.join(names)}, dim = 0 : {signature}"
    return ", ".join(f"{each}: {piece}" for each in names), joined


@pytest.mark.parametrize(("count", "declines"), [(100, False), (200, True)])
def test_a_slice_does_not_copy_a_very_wide_concatenate(explain, count, declines):
    arguments, joined = concatenate("%all", "x", count, "f32")
    result = f"tensor<{count - 1}xf32>"
    body = f"""{joined}
      %r = stablehlo.slice %all [1:{count}] : (tensor<{count}xf32>) -> {result}
      return %r : {result}"""
    assert ("very wide" in explain(function(arguments, result, body), "slice-of-concatenate")) == declines


@pytest.mark.parametrize(("count", "declines"), [(15, False), (16, True)])
def test_scatters_are_joined_only_so_far(explain, count, declines):
    def scatter_add(name, operands, rows):
        return f"""{name} = "stablehlo.scatter"({operands}) ({{
          ^bb0(%a: tensor<f32>, %b: tensor<f32>):
            %c = stablehlo.add %a, %b : tensor<f32>
            stablehlo.return %c : tensor<f32>
          }}) {{scatter_dimension_numbers = #stablehlo.scatter<
            inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>
          }} : (T, tensor<{rows}x1xi32>, tensor<{rows}xf32>) -> T"""

    pieces, joined = concatenate("%u", "u", count, "f32")
    arguments = f"%x: T, %i: tensor<{count}x1xi32>, %j: tensor<1x1xi32>, %v: tensor<1xf32>, {pieces}"
    body = [joined, scatter_add("%y", "%x, %i, %u", count), scatter_add("%r", "%y, %j, %v", 1), "return %r : T"]
    text = function(arguments, "T", "\n".join(body))
    assert ("already joins many" in explain(text, "scatter-add-of-scatter-add")) == declines


@pytest.mark.parametrize(("count", "declines"), [(15, False), (16, True)])
def test_a_slice_looks_through_only_so_many_updates(explain, count, declines):
    body = ["%start = stablehlo.constant dense<3> : tensor<i32>"]
    for i in range(count):
        body.append(f"%x{i + 1} = stablehlo.dynamic_update_slice %x{i}, %u, %start : (T, U, tensor<i32>) -> T")
    body += [f"%r = stablehlo.slice %x{count} [0:1] : (T) -> U", "return %r : U"]
    text = function("%x0: T, %u: U", "U", "\n".join(body)).replace("U", "tensor<1xf32>")
    assert ("too long" in explain(text, "slice-of-update")) == declines

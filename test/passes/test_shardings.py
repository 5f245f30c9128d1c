import re
import subprocess
import sys
from pathlib import Path

import pytest
from programs import function, op_counts

from mlir_passes import simplify_text
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.rewrite.phases import OPTIMIZE, SIMPLIFY
from mlir_passes.rewrite.rule import rule

MESH = 'sdy.mesh @mesh = <["a"=2, "b"=2]>\n'
ROWS, COLUMNS, WHOLE, OPEN = '[{"a"}, {}]', '[{}, {"a"}]', "[{}, {}]", '[{"a", ?}, {}]'
M = "tensor<4x4xf32>"


def argument(name, sharding):
    return f"{name}: {M} {{sdy.sharding = #sdy.sharding<@mesh, {sharding}>}}"


def chain(steps, as_attributes=False, start=ROWS):
    """Each step is an op, written `name fields`, and the sharding of its result or None."""
    lines = []
    for i, (op, sharding) in enumerate(steps):
        name, _, fields = op.partition(" ")
        stated = f"{{sdy.sharding = #sdy.sharding_per_value<[<@mesh, {sharding}>]>}}" * bool(as_attributes and sharding)
        result = f"%raw{i}" if sharding and not as_attributes else f"%v{i + 1}"
        lines.append(f"{result} = stablehlo.{name} %v{i}{fields} {stated} : ({M}) -> {M}")
        if result.startswith("%raw"):
            lines.append(f"%v{i + 1} = sdy.sharding_constraint {result} <@mesh, {sharding}> : {M}")
    return MESH + function(argument("%v0", start), M, "\n".join([*lines, f"return %v{len(steps)} : {M}"]))


def stated(text):
    return re.findall(r"<@mesh, (\[.*?\])>", text)[1:]


TURN = "transpose , dims = [1, 0]"


@pytest.mark.parametrize("as_attributes", [False, True])
def test_rules_see_through_implied_shardings_and_the_rest_keep_theirs(as_attributes):
    steps = [("negate", ROWS), ("negate", ROWS), ("sine", ROWS), (TURN, COLUMNS)]
    text = simplify_text(chain(steps, as_attributes))
    assert op_counts(text) == {"sine": 1, "transpose": 1} and stated(text) == [ROWS, COLUMNS]
    assert ("sharding_constraint" in text) != as_attributes and "lifted" not in text
    assert simplify_text(text) == text


@pytest.mark.parametrize("as_attributes", [False, True])
@pytest.mark.parametrize("sharding", [WHOLE, COLUMNS, OPEN])
def test_a_change_of_sharding_stays_where_it_is(as_attributes, sharding):
    text = simplify_text(chain([("sine", ROWS), ("negate", sharding), ("negate", sharding)], as_attributes))
    assert op_counts(text) == {"sine": 1, "negate": 2} and stated(text) == [ROWS, sharding, sharding]


def test_a_few_constraints_among_many_ops_are_their_authors_and_stay():
    steps = [("sine", None), ("negate", ROWS), ("negate", None), ("exponential", None), ("tanh", None)]
    text = simplify_text(chain(steps))
    assert op_counts(text)["negate"] == 2 and stated(text) == [ROWS]


def test_a_replacement_takes_the_sharding_of_what_it_replaces():
    text = simplify_text(chain([("negate", None), ("negate", COLUMNS)], as_attributes=True))
    assert not op_counts(text) and stated(text) == [COLUMNS]


def test_a_shardy_constant_is_a_constant():
    body = "%c = sdy.constant dense<1.0> : T\n%r = stablehlo.multiply %x, %c : T\nreturn %r : T"
    assert not op_counts(simplify_text(MESH + function("%x: T", "T", body)))


def product(lhs, rhs):
    body = f"%r = stablehlo.dot_general %x, %y, contracting_dims = [1] x [0] : ({M}, {M}) -> {M}\nreturn %r : {M}"
    return MESH + function(f"{argument('%x', lhs)}, {argument('%y', rhs) if rhs else f'%y: {M}'}", M, body)


@pytest.mark.parametrize(
    ("lhs", "rhs", "phase", "fires"),
    [
        (WHOLE, WHOLE, OPTIMIZE, True),
        (COLUMNS, ROWS, OPTIMIZE, False),
        (ROWS, WHOLE, SIMPLIFY, False),
        (WHOLE, None, SIMPLIFY, True),
        (WHOLE, None, OPTIMIZE, True),
        (COLUMNS, None, OPTIMIZE, False),
    ],
)
def test_no_rewrite_gathers_what_was_sharded(lhs, rhs, phase, fires):
    @rule("reverses", phase=phase)
    def reverses(op: DotGeneral, b):
        return b.add(b.reverse(op.lhs, [0]), b.reverse(op.rhs, [0]))

    assert ("reverse" in simplify_text(product(lhs, rhs), rules=reverses, only="reverses")) == fires


def test_training_steps_on_eight_devices_shrink_and_send_no_more():
    done = subprocess.run([sys.executable, Path(__file__).with_name("sharded_training.py")], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()[-2000:]

import re
from contextlib import contextmanager

import pytest
from programs import function

from mlir_passes.datatypes.elements import F64
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.formats.reading import read_module
from mlir_passes.ir.builder import OpBuilder
from mlir_passes.ir.graph import Graph, Pin
from mlir_passes.ir.ops import elementwise as ew

BODY = """%a = stablehlo.sine %x : T
%b = stablehlo.cosine %a : T
%c = stablehlo.custom_call @f(%b) : (T) -> T
%d = stablehlo.add %c, %b : T
return %d : T"""


@contextmanager
def opened(text):
    module = read_module(text)
    with module.context:
        graph = Graph(module.operation)
        graph.ops = graph.blocks[1].operations
        for op in graph.ops:
            if op.identity():
                graph.number(op, op.identity())
        graph.check()
        yield graph


@pytest.fixture
def graph():
    with opened(function("%x: T", "T", BODY)) as graph:
        yield graph


def builder(graph, anchor):
    b = OpBuilder(graph)
    b.anchor = b.source = anchor
    return b


def test_only_an_earlier_op_is_reused(graph):
    sine, cosine, *_ = graph.ops
    x = sine.operands[0]
    assert builder(graph, cosine).elementwise(ew.Sine, x) is sine
    assert builder(graph, sine).elementwise(ew.Sine, x) is not sine
    assert graph.find(cosine.identity(), sine.block, sine.position) is None


def test_a_dead_or_edited_op_is_not_reused(graph):
    sine, cosine, _, _, end = graph.ops
    identities = sine.identity(), cosine.identity()
    graph.replace(sine, sine.operands[:])
    assert [graph.find(identity, end.block, end.position) for identity in identities] == [None, None]
    graph.check()


def test_an_unused_op_goes_if_it_is_pure_and_is_pinned_if_not(graph):
    sine, cosine, call, add, _ = graph.ops
    graph.replace(add, [sine])
    assert call.is_alive and isinstance(call.users[0], Pin) and graph.may_have_dead_ops
    graph.check()
    graph.erase(call)
    assert not cosine.is_alive and sine.is_alive
    graph.check()


def test_an_op_with_users_is_not_erased(graph):
    with pytest.raises(ValueError, match="still has users"):
        graph.erase(graph.ops[0])


def test_ops_keep_their_order_however_deep_they_are_nested_in_time(graph):
    _, cosine, *_ = graph.ops
    anchor = cosine
    for _ in range(100):
        new = builder(graph, anchor).negate(anchor.operands[0])
        graph.set_operand(anchor, 0, new)
        anchor = new
    graph.check()
    assert len(anchor.position) <= 20


def test_followers_hear_of_each_new_operand(graph):
    sine, cosine, call, add, _ = graph.ops
    heard = []
    graph.followers.append(lambda old, new: heard.append((old, new)))
    graph.set_operand(add, 1, sine)
    graph.replace(cosine, [sine])
    assert heard == [(cosine, sine)] * 2 and call.operands == [sine]


FAULTS = {
    "other operands in MLIR": lambda sine, cosine, add: add.operation.operands.__setitem__(1, sine.raw),
    "other types in MLIR": lambda sine, cosine, add: setattr(add, "type", add.block.terminator.type),
    "another name in MLIR": lambda sine, cosine, add: setattr(add, "name", "stablehlo.subtract"),
    "elsewhere in MLIR": lambda sine, cosine, add: cosine.operation.move_before(sine.operation),
    "shares its position": lambda sine, cosine, add: setattr(cosine, "position", sine.position),
    "miscounted": lambda sine, cosine, add: setattr(sine, "use_count", 2),
    "stale identity": lambda sine, cosine, add: setattr(add, "attrs", (1,)),
    "made later": lambda sine, cosine, add: sine.block.graph.set_operand(sine, 0, add),
    "is dead": lambda sine, cosine, add: builder(add.block.graph, add).negate(sine),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_check_finds(graph, fault):
    sine, cosine, _, add, _ = graph.ops
    FAULTS[fault](sine, cosine, add)
    with pytest.raises(AssertionError, match=fault):
        graph.check()


NESTED = """%a = stablehlo.sine %x : T
%r = "stablehlo.if"(%p) ({
  %two:2 = stablehlo.custom_call @split(%a) : (T) -> (T, T)
  stablehlo.custom_call @log(%two#0) {has_side_effect = true} : (T) -> ()
  %c = stablehlo.cosine %two#1 : T
  stablehlo.return %c : T
}, {
  stablehlo.custom_call @log(%a) {has_side_effect = true} : (T) -> ()
  stablehlo.return %x : T
}) : (tensor<i1>) -> T
return %r : T"""


@pytest.fixture
def nested():
    with opened(function("%x: T, %p: tensor<i1>", "T", NESTED)) as graph:
        yield graph


def test_moved_ops_belong_to_their_new_block(nested):
    _, branch, _ = nested.ops
    inner = branch.regions[0]
    split, log, cosine, end = inner.operations
    nested.number(cosine, cosine.identity())
    nested.move([split, log, cosine], branch)
    nested.check()
    assert inner.operations == [end] and inner.resultless == [end] and not inner.known
    assert {result.block for result in split.results} == {branch.block}
    assert nested.view_of(log.operation) is log and cosine not in branch.block.resultless


@pytest.mark.parametrize("remove", [Graph.erase, lambda graph, op: graph.replace(op, [])], ids=["erase", "replace"])
def test_an_unused_op_that_loses_an_effect_is_pinned(nested, remove):
    sine, branch, end = nested.ops
    nested.set_operand(end, 0, sine)
    remove(nested, branch.regions[1].operations[0])
    assert [type(user) for user in branch.users] == [Pin]


def test_an_op_with_several_results_stays_while_one_is_used(nested):
    split, log, _, _ = nested.ops[1].regions[0].operations
    nested.erase(log)
    assert split.is_alive and not nested.may_have_dead_ops


def test_all_results_are_replaced(nested):
    sine, branch, _ = nested.ops
    split, log, cosine, _ = branch.regions[0].operations
    nested.replace(split, [sine, sine.operands[0]])
    nested.check()
    assert log.operands + cosine.operands == [sine, sine.operands[0]]


def test_taking_back_erases_only_new_ops_that_nothing_old_reads(graph):
    sine, cosine, _, add, _ = graph.ops
    b = builder(graph, add)
    shared = b.negate(sine.operands[0])
    kept, dropped = b.abs(shared), b.add(shared, cosine)
    graph.set_operand(add, 1, kept)
    graph.take_back(b.built)
    graph.check()
    assert shared.is_alive and kept.is_alive and not dropped.is_alive and not b.built


def test_notes_add_up_and_take_the_number_away(graph):
    sine, unit = graph.ops[0], graph.host.ir.UnitAttr.get()
    for name in "a.first", "a.second":
        graph.set_notes(sine, {name: unit})
    assert sine.known_as is None and list(sine.notes) == list(sine.operation.attributes.keys())


def test_a_restated_op_is_the_same_in_mlir():
    square = "tensor<4x4xf32>"
    body = f"""%d = stablehlo.dot_general %w, %x, contracting_dims = [1] x [0], precision = [HIGH, HIGH]
      {{xla_shape = "f32[4]{{0}}"}} : ({square}, T) -> T
    return %d : T"""
    with opened(function(f"%w: {square}, %x: T", "T", body)) as graph:
        dot, wide = graph.ops[0], tensor_type((4,), F64)
        for _ in range(2):
            graph.restate(dot, wide, (dot.axes._replace(lhs_contracting_dimensions=(0,)), None))
        graph.check()
        text = dot.operation.get_asm(print_generic_op_form=True)
        assert "lhs_contracting_dimensions = [0]" in text and text.strip().endswith("tensor<4xf64>")
        assert "precision" not in text and "xla_shape" not in text and dot.known_as is None


@pytest.mark.parametrize("has_effects", [True, False])
def test_an_unused_op_with_regions_goes_unless_they_have_effects(has_effects):
    body = NESTED if has_effects else re.sub(r".*@log.*\n|.*@split.*\n", "", NESTED).replace("%two#1", "%a")
    with opened(function("%x: T, %p: tensor<i1>", "T", body)) as graph:
        sine, branch, end = graph.ops
        graph.set_operand(end, 0, sine)
        graph.drop_unused([branch])
        assert branch.is_alive == graph.may_have_dead_ops == has_effects
        graph.check()


def test_an_op_without_results_is_pinned_from_inside():
    log = "stablehlo.custom_call @log(%x) {has_side_effect = true} : (T) -> ()\nstablehlo.return"
    body = f'"stablehlo.if"(%p) ({{ {log} }}, {{ stablehlo.return }}) : (tensor<i1>) -> ()\nreturn'
    with opened(function("%x: T, %p: tensor<i1>", "", body)) as graph:
        inner = graph.ops[0].regions[0]
        graph.erase(inner.operations[0])
        assert [type(op) for op in graph.live_ops()].count(Pin) == 1 and isinstance(inner.operations[0], Pin)

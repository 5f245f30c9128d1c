import pytest
from programs import function

from mlir_passes.formats.reading import read_module
from mlir_passes.ir.builder import OpBuilder
from mlir_passes.ir.graph import Graph, Pin
from mlir_passes.ir.ops import elementwise as ew

BODY = """%a = stablehlo.sine %x : T
%b = stablehlo.cosine %a : T
%c = stablehlo.custom_call @f(%b) : (T) -> T
%d = stablehlo.add %c, %b : T
return %d : T"""


@pytest.fixture
def graph():
    module = read_module(function("%x: T", "T", BODY))
    with module.context:
        graph = Graph(module.operation)
        graph.ops = graph.blocks[1].operations
        for op in graph.ops:
            if op.identity():
                graph.number(op, op.identity())
        graph.check()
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

"""Layout-sensitive rewrites, checked against the bytes that each program leaves in memory."""

import math
import random
import re

import numpy as np
import pytest

from mlir_passes import InputError, simplify
from mlir_passes.formats.hlo import hlo_to_bytecode
from mlir_passes.formats.reading import read_module
from mlir_passes.verify import compare

VETO = ["copy-to-bitcast", "reshape-to-bitcast", "transpose-to-bitcast"]


def imported(lines):
    *body, last = lines
    text = "HloModule m\nENTRY e {\n" + "\n".join(body) + f"\nROOT {last}\n}}"
    return read_module(hlo_to_bytecode(text.encode(), "test.hlo"))


def operations(module):
    return [view.operation for view in module.body.operations[0].regions[0].blocks[0].operations]


def order_of(op, rank):
    return (
        np.array(op.attributes["result_layout"]).tolist()
        if "result_layout" in op.attributes
        else list(range(rank))[::-1]
    )


def store(array, order):
    return array.transpose(order[::-1]).ravel()


def load(memory, shape, order):
    return memory.reshape([shape[axis] for axis in order[::-1]]).transpose(np.argsort(order[::-1]))


def memory_after(module):
    """The result's layout and bytes, from running the program on buffers. Each parameter holds 0, 1, 2..."""
    stated = module.operation.attributes.get("mhlo.xla_entry_computation_parameter_layouts")
    buffers = {}
    for i, argument in enumerate(module.body.operations[0].regions[0].blocks[0].arguments):
        order = np.array(stated[i]).tolist() if stated else list(range(argument.type.rank))[::-1]
        buffers[argument] = (order, np.arange(math.prod(argument.type.shape)))
    *body, terminator = operations(module)
    for op in body:
        shape, order = op.result.type.shape, order_of(op, op.result.type.rank)
        inputs = [load(buffers[value][1], value.type.shape, buffers[value][0]) for value in op.operands]
        if op.name == "mhlo.bitcast":
            assert np.array(op.attributes["source_layout"]).tolist() == buffers[op.operands[0]][0]
            buffers[op.result] = (order, buffers[op.operands[0]][1])
            continue
        array = {
            "mhlo.copy": lambda x: x,
            "stablehlo.negate": np.negative,
            "stablehlo.reshape": lambda x, shape=shape: x.reshape(shape),
            "stablehlo.transpose": lambda x, op=op: x.transpose(list(op.attributes["permutation"])),
        }[op.name](*inputs)
        if op.name == "stablehlo.negate":
            assert order == buffers[op.operands[0]][0]
        buffers[op.result] = (order, store(array, order))
    order, memory = buffers[terminator.operands[0]]
    return order, memory.tolist()


def simplified(lines, **options):
    module = imported(lines)
    simplify(module, **{"layout_sensitive": True, **options})
    return module


def names(module):
    return [op.name.partition(".")[2] for op in operations(module)[:-1]]


P = "p = f32[2,3]{1,0} parameter(0)"
IMAGE = ["p = f32[1,2,3,4]{3,2,1,0} parameter(0)", "c = f32[1,2,3,4]{0,1,2,3} copy(p)"]
MOVES = {
    "copy in the same layout": ([P, "c = f32[2,3]{1,0} copy(p)"], [], []),
    "copy to another layout": ([P, "c = f32[2,3]{0,1} copy(p)"], [], ["copy"]),
    "two copies": ([*IMAGE, "d = f32[1,2,3,4]{2,3,1,0} copy(c)"], [], ["copy"]),
    "copy that moves a unit axis": ([IMAGE[0], "c = f32[1,2,3,4]{0,3,2,1} copy(p)"], [], ["bitcast"]),
    "vetoed copy": ([IMAGE[0], "c = f32[1,2,3,4]{0,3,2,1} copy(p)"], VETO, ["copy"]),
    "copy, reshape, copy": ([*IMAGE, "r = f32[6,4]{0,1} reshape(c)", "d = f32[6,4]{1,0} copy(r)"], [], ["bitcast"]),
    "reshape of a copy": ([*IMAGE, "r = f32[6,4]{1,0} reshape(c)"], [], ["bitcast"]),
    "copy absorbed by a reshape": ([P, "r = f32[1,6]{1,0} reshape(p)", "c = f32[1,6]{0,1} copy(r)"], VETO, ["reshape"]),
    "copy that a reshape cannot absorb": (
        [P, "r = f32[3,2]{1,0} reshape(p)", "c = f32[3,2]{0,1} copy(r)"],
        VETO,
        ["reshape", "copy"],
    ),
    "reshape in memory order": ([P, "r = f32[3,1,2]{2,0,1} reshape(p)"], [], ["bitcast"]),
    "reshape out of memory order": ([P, "r = f32[3,2]{0,1} reshape(p)"], [], ["reshape"]),
    "vetoed reshape": ([P, "r = f32[6]{0} reshape(p)"], VETO, ["reshape"]),
    "transpose that the layouts cancel": ([P, "t = f32[3,2]{0,1} transpose(p), dimensions={1,0}"], [], ["bitcast"]),
    "rotation that the layouts cancel": (
        ["p = f32[2,3,4]{1,2,0} parameter(0)", "t = f32[3,4,2]{0,1,2} transpose(p), dimensions={1,2,0}"],
        [],
        ["bitcast"],
    ),
    "vetoed transpose": ([P, "t = f32[3,2]{0,1} transpose(p), dimensions={1,0}"], VETO, ["transpose"]),
    "transpose that moves memory": ([P, "t = f32[3,2]{1,0} transpose(p), dimensions={1,0}"], [], ["transpose"]),
    "tiled reshape": ([P, "r = f32[6]{0:T(4)} reshape(p)"], [], ["reshape"]),
    "identity reshape that changes the layout": ([P, "r = f32[2,3]{0,1} reshape(p)"], [], ["reshape"]),
    "algebra in one layout": (
        ["p = f32[2,3]{0,1} parameter(0)", "n = f32[2,3]{0,1} negate(p)", "m = f32[2,3]{0,1} negate(n)"],
        [],
        [],
    ),
}


@pytest.mark.parametrize(("lines", "disable", "expected"), MOVES.values(), ids=MOVES)
def test_data_movement(lines, disable, expected):
    module = simplified(lines, disable=disable)
    assert names(module) == expected
    assert memory_after(module) == memory_after(imported(lines))


def random_chain(rng):
    def spelled(shape, order):
        return f"f32[{','.join(map(str, shape))}]{{{','.join(map(str, order))}}}"

    shapes = [(12,), (2, 6), (3, 4), (2, 2, 3), (1, 12), (2, 1, 6), (3, 2, 2)]
    shape = rng.choice(shapes)
    order = rng.sample(range(len(shape)), len(shape))
    lines = [f"v0 = {spelled(shape, order)} parameter(0)"]
    for i in range(rng.randint(1, 6)):
        kind, suffix = rng.choice(["copy", "reshape", "transpose", "bitcast", "negate"]), ""
        if kind == "transpose":
            permutation = rng.sample(range(len(shape)), len(shape))
            shape, suffix = [shape[axis] for axis in permutation], f", dimensions={{{','.join(map(str, permutation))}}}"
        elif kind in ("reshape", "bitcast"):
            shape = rng.choice(shapes)
        if kind != "negate":
            order = rng.choice([rng.sample(range(len(shape)), len(shape)), list(range(len(shape)))[::-1]])
        lines.append(f"v{i + 1} = {spelled(shape, order)} {kind}(v{i}){suffix}")
    return lines


def test_random_chains_leave_the_same_bytes():
    rng, removed = random.Random(0), 0
    for _ in range(300):
        lines = random_chain(rng)
        module = simplified(lines, disable=rng.choice([[], VETO]))
        assert memory_after(module) == memory_after(imported(lines)), "\n".join(lines)
        removed += len(lines) - len(operations(module))
    assert removed > 100


def test_by_default_a_copy_is_its_operand():
    assert names(simplified([P, "c = f32[2,3]{0,1} copy(p)"], layout_sensitive=False)) == []


def test_by_default_a_bitcast_keeps_what_feeds_it():
    lines = [P, "c = f32[2,3]{0,1} copy(p)", "b = f32[6]{0} bitcast(c)"]
    assert memory_after(simplified(lines, layout_sensitive=False)) == memory_after(imported(lines))


def test_equal_ops_in_different_layouts_are_not_merged():
    lines = [P, "a = f32[3,2]{0,1} reshape(p)", "b = f32[3,2]{1,0} reshape(p)"]
    module = simplified([*lines, "t = (f32[3,2]{0,1}, f32[3,2]{1,0}) tuple(a, b)"], disable=VETO)
    assert names(module) == ["reshape", "reshape"]


def test_the_slice_that_replaces_a_pad_takes_its_layout():
    lines = [
        "p = f32[4,5]{0,1} parameter(0)",
        "z = f32[] constant(0)",
        "c = f32[3,3]{0,1} pad(p, z), padding=-1_0x0_-2",
    ]
    module = simplified(lines)
    assert names(module) == ["slice"]
    assert order_of(operations(module)[0], 2) == [0, 1]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["p = f32[3,0] parameter(0)", "r = f32[0] reshape(p)"], ["constant"]),
        (["p = f32[] parameter(0)", "c = f32[] constant(4)", "d = f32[] divide(p, c)"], ["constant", "multiply"]),
    ],
)
def test_shapes_that_state_no_layout(lines, expected):
    assert names(simplified(lines)) == expected


def test_a_transpose_is_not_moved_onto_a_constant():
    lines = [
        "p = f32[2,2,3] parameter(0)",
        "t = f32[2,3,2] transpose(p), dimensions={0,2,1}",
        "r = f32[2,6] reshape(t)",
        "k = f32[6,2] constant({{1,5},{2,7},{3,0},{4,9},{8,6},{2,2}})",
        "d = f32[2,2] dot(r, k), lhs_contracting_dims={1}, rhs_contracting_dims={0}",
    ]
    only = ["deprecated", "dot-reorder-constant"]
    assert "transpose" in names(simplified(lines, only=only))
    assert "transpose" not in names(simplified(lines, only=only, layout_sensitive=False))


@pytest.mark.parametrize(
    ("image", "kernel", "output", "window", "fires"),
    [
        ("f32[2,3,4]{2,1,0}", "{2,1,0}", "f32[2,5,4]{2,1,0}", "", False),
        ("f32[2,3,4]{1,0,2}", "{2,1,0}", "f32[2,5,4]{1,0,2}", "", True),
        ("f32[2,3,4]{1,2,0}", "{0,2,1}", "f32[2,5,4]{1,2,0}", "", True),
        ("f32[2,3,4]{1,2,0}", "{1,2,0}", "f32[2,5,4]{1,2,0}", "", False),
        ("f32[2,3,4]{1,2,0}", "{2,1,0}", "f32[2,5,4]{1,0,2}", "", False),
        ("f32[2,3,4]{1,2,0}", "{2,1,0}", "f32[2,5,2]{1,2,0}", " stride=2", False),
        ("f32[2,3,4]{1,2,0}", "{2,1,0}", "f32[2,5,5]{1,2,0}", " pad=1_0", False),
    ],
)
def test_a_pointwise_convolution_becomes_a_dot_if_memory_allows(image, kernel, output, window, fires):
    lines = [
        f"x = {image} parameter(0)",
        f"w = f32[1,3,5]{kernel} parameter(1)",
        f"c = {output} convolution(x, w), window={{size=1{window}}}, dim_labels=bf0_0io->bf0",
    ]
    module = simplified(lines, only=["layout"])
    assert ("dot_general" in names(module)) == fires
    assert compare(str(imported(lines)), str(module), numerics="exact")


def test_bad_hlo_is_reported_at_its_line():
    with pytest.raises(InputError, match=re.compile(r"test.hlo:4:\d+: error: instruction does not exist: q")):
        imported([P, "c = f32[2,3]{0,1} copy(q)"])


def test_empty_hlo_is_called_empty():
    with pytest.raises(InputError, match="the input is empty"):
        hlo_to_bytecode(b"\n", "test.hlo")

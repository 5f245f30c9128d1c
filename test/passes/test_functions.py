"""Inlining, and the functions that stay."""

import re
from itertools import pairwise

import pytest
from programs import function, op_counts

import mlir_passes
from mlir_passes.bindings.host import new_context
from mlir_passes.formats.reading import read_module
from mlir_passes.verify import compare

EFFECT = "stablehlo.custom_call @log(%x) {has_side_effect = true} : (T) -> ()"


def private(name, body, arguments="%x: T", results="T"):
    return function(arguments, results, body, name, "private")


def long_chain(result="%r", source="%x"):
    """Too many ops to inline, of which no rule removes any."""
    names = [source, *(f"%s{i}" for i in range(19)), result]
    return "".join(f"{after} = stablehlo.sine {before} : T\n" for before, after in pairwise(names)).strip()


def large(name="f", extra=""):
    return private(name, f"{extra}\n{long_chain()}\nreturn %r : T")


def main(*calls, returned="%a, %b"):
    return function("%x: T, %y: T", "T, T", "\n".join(calls) + f"\nreturn {returned} : T, T")


def call(result, callee, *arguments, attributes=""):
    types = ", ".join("T" * len(arguments))
    return f"{result} = func.call @{callee}({', '.join(arguments)}) {attributes} : ({types}) -> T"


def simplified(text, run=True):
    output = mlir_passes.simplify_text(text)
    assert mlir_passes.simplify_text(output) == output
    if run:
        verdict = compare(text, output)
        assert verdict, str(verdict)
    return output


TWO_CALLS = main(call("%a", "f", "%x"), call("%b", "f", "%y"))
SMALL = private("f", "%r = stablehlo.sine %x : T\nreturn %r : T")


@pytest.mark.parametrize(
    ("text", "calls"),
    [(TWO_CALLS + SMALL, 0), (TWO_CALLS + large(), 2), (main(call("%a", "f", "%x"), returned="%a, %y") + large(), 0)],
    ids=["small", "large", "one caller"],
)
def test_what_is_inlined(text, calls):
    assert op_counts(simplified(text))["call"] == calls


@pytest.mark.parametrize(
    "text",
    [
        TWO_CALLS + SMALL.replace(") {", ") attributes {no_inline} {"),
        TWO_CALLS + SMALL.replace("xf32>)", 'xf32> {mhlo.sharding = "{replicated}"})', 1),
        main(*(call(r, "f", x, attributes='{mhlo.sharding = "{replicated}"}') for r, x in [("%a", "%x"), ("%b", "%y")]))
        + SMALL,
        TWO_CALLS + "func.func private @f(tensor<4xf32>) -> tensor<4xf32>",
    ],
    ids=["no_inline", "sharded argument", "sharded call", "declaration"],
)
def test_calls_that_say_more_stay(text):
    assert op_counts(simplified(text, run=False))["call"] == 2


def test_recursion_stays():
    ping, pong = (private(name, call("%r", other, "%x") + "\nreturn %r : T") for name, other in ("fg", "gf"))
    assert op_counts(simplified(TWO_CALLS + ping + pong, run=False))["call"] == 4


def test_a_decomposition_keeps_its_signature_and_is_not_copied():
    composite = '%b = stablehlo.composite "my.op" %x, %y {decomposition = @f} : (T, T) -> T'
    callee = private("f", f"{long_chain()}\nreturn %r : T", "%x: T, %unused: T")
    output = simplified(main(call("%a", "f", "%y", "%x"), composite) + callee)
    assert op_counts(output)["sine"] == 20
    assert re.search(r"private @f\(%arg0: .*, %arg1: ", output)


def test_a_call_tree_does_not_explode():
    levels = [
        private(f"f{i}", f"{call('%a', f'f{i + 1}', '%x')}\n{call('%r', f'f{i + 1}', '%a')}\nreturn %r : T")
        for i in range(40)
    ]
    text = main(call("%a", "f0", "%x"), returned="%a, %y") + "".join(levels) + SMALL.replace("@f", "@f40")
    assert op_counts(simplified(text, run=False)).total() < 300


def test_a_deep_chain_of_calls_is_flattened():
    links = [
        private(f"f{i}", f"%a = stablehlo.sine %x : T\n{call('%r', f'f{i + 1}', '%a')}\nreturn %r : T")
        for i in range(1500)
    ]
    text = main(call("%a", "f0", "%x"), returned="%a, %y") + "".join(links) + SMALL.replace("@f", "@f1500")
    assert op_counts(mlir_passes.simplify_text(text)) == {"sine": 1501}


def test_an_inlined_op_remembers_its_call():
    caller = main(call("%a", "f", "%x") + ' loc("outer"("model.py":3:1))', returned="%a, %y")
    module = read_module(caller + private("f", '%r = stablehlo.sine %x : T loc("layer.py":9:1)\nreturn %r : T'))
    mlir_passes.simplify(module)
    location = str(module.body.operations[0].regions[0].blocks[0].operations[0].location)
    assert re.search("callsite.*layer.py.*model.py", location)


def test_equal_functions_merge():
    output = simplified(
        main(call("%c", "f", "%x"), call("%a", "f", "%c"), call("%d", "g", "%y"), call("%b", "g", "%d"))
        + large()
        + large("g")
    )
    assert op_counts(output) == {"sine": 20, "call": 4}


@pytest.mark.parametrize(("extra", "calls"), [("", 2), (EFFECT, 4)], ids=["pure", "effect"])
def test_unused_and_repeated_calls_go_if_pure(extra, calls):
    text = main(call("%c", "f", "%x"), call("%a", "f", "%x"), call("%unused", "f", "%y"), call("%b", "f", "%c"))
    assert op_counts(simplified(text + large(extra=extra), run=not extra))["call"] == calls


def test_a_signature_keeps_only_what_varies_and_is_used():
    body = f"""%p = stablehlo.multiply %x, %scale : T
               %q = stablehlo.add %p, %same : T
               {long_chain(source="%q")}
               %waste = stablehlo.cosine %unused : T
               return %waste, %r, %x, %r : T, T, T, T"""
    callee = private("f", body, "%unused: T, %x: T, %scale: T, %same: T", "T, T, T, T")
    four = " : (T, T, T, T) -> (T, T, T, T)"
    caller = main(
        "%c = stablehlo.constant dense<3.0> : T",
        "%a:4 = func.call @f(%y, %x, %c, %x)" + four,
        "%b:4 = func.call @f(%a#2, %a#1, %c, %a#1)" + four,
        returned="%b#2, %b#3",
    )
    output = simplified(caller + callee)
    assert "private @f(%arg0: tensor<4xf32>) -> tensor<4xf32> {" in output
    assert "cosine" not in output


def test_different_constants_stay_arguments():
    constants = [f"%c{i} = stablehlo.constant dense<{i}.0> : T" for i in (1, 2)]
    output = simplified(main(*constants, call("%a", "f", "%c1"), call("%b", "f", "%c2")) + large())
    assert "private @f(%arg0" in output


def test_a_public_function_keeps_its_signature():
    callee = function("%x: T, %unused: T", "T", f"{long_chain()}\nreturn %r : T", "f")
    output = simplified(main(call("%a", "f", "%x", "%y"), call("%b", "f", "%y", "%x")) + callee)
    assert re.search(r"func @f\(%arg0: .*, %arg1: ", output)


def test_a_function_that_does_not_return_is_not_inlined():
    with new_context() as context:
        context.allow_unregistered_dialects = True
        module = read_module(private("f", '"vendor.trap"() : () -> ()') + TWO_CALLS, context=context)
        mlir_passes.simplify(module)
        assert op_counts(str(module))["call"] == 2


@pytest.mark.parametrize("name", [r'"\C3\A9tape"', r'"a\\b"', r'"say \22hi\22"'])
def test_a_symbol_with_escapes_is_seen_as_named(name):
    callee = private(name, f"{long_chain()}\nreturn %r : T", "%x: T, %unused: T")
    attributes = f'composite_attributes = {{a = "@"}}, decomposition = @{name}'
    composite = f'%b = stablehlo.composite "my.op" %x, %y {{{attributes}}} : (T, T) -> T'
    output = simplified(callee + main(call("%a", name, "%y", "%x"), composite), run=False)
    assert f"@{name}(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>)" in output


def test_an_inlined_op_is_named_within_the_scope_of_its_call():
    callee = private("f", '%r = stablehlo.sine %x : T loc("sin"("model.py":7:1))\nreturn %r : T')
    caller = main(call("%a", "f", "%x") + ' loc("encoder/f"("model.py":2:1))', returned="%a, %y")
    module = read_module(callee + caller)
    mlir_passes.simplify(module)
    text = module.operation.get_asm(enable_debug_info=True, use_local_scope=True)
    assert 'loc("encoder/f/sin"(callsite("model.py":7:1 at "model.py":2:1)))' in text

import pytest

from mlir_passes.errors import InputError
from mlir_passes.formats.limits import MAX_DEPTH
from mlir_passes.formats.reading import read_module
from mlir_passes.formats.writing import to_text


def attribute(text):
    return f"module attributes {{a.b = {text}}} {{}}"


def aliases(depth):
    return "#a0 = 1\n" + "".join(f"#a{i + 1} = [#a{i}]\n" for i in range(depth)) + attribute(f"#a{depth}")


NESTINGS = {
    "regions": lambda n: "module {" * n + "}" * n,
    "arrays": lambda n: attribute("[" * n + "]" * n),
    "dictionaries": lambda n: attribute("{a = " * n + "1" + "}" * n),
    "tuples": lambda n: attribute("tuple<" * n + ">" * n),
    "functions in tuples": lambda n: attribute("tuple<() -> " * n + "i1" + ">" * n),
    "locations": lambda n: "module {} loc(" + '"a"(' * n + "unknown" + ")" * (n + 1),
    "closers in strings": lambda n: attribute('["]", ' * n + "1" + "]" * n),
    "closers after escapes": lambda n: attribute('["\\"]\\\\", ' * n + "1" + "]" * n),
    "closers in comments": lambda n: 'module { // }"\n' * n + "}" * n,
    "aliases": aliases,
}


@pytest.mark.parametrize("kind", NESTINGS)
def test_nesting_works_up_to_the_limit(kind):
    assert to_text(read_module(NESTINGS[kind](MAX_DEPTH - 2)), debug_info=True).count("module") >= 1


@pytest.mark.parametrize("kind", NESTINGS)
@pytest.mark.parametrize("depth", [MAX_DEPTH + 1, 50_000])
def test_deeper_nesting_is_refused(kind, depth):
    with pytest.raises(InputError, match="nested more deeply than the limit of 1000"):
        read_module(NESTINGS[kind](depth))


@pytest.mark.parametrize(
    "text",
    [
        attribute('"' + "{<" * 5000 + '"'),
        attribute('"\\"' + "{<" * 5000 + '"'),
        "// (<\n" * 5000 + attribute("1"),
        "".join(f'#loc{i} = loc("a/b.py":{i}:1)\n' for i in range(5000)) + attribute("1"),
    ],
    ids=["string", "escaped string", "comments", "many aliases"],
)
def test_what_only_looks_nested_is_read(text):
    assert "a.b" in read_module(text).operation.attributes

"""Variations of a program. Each edits its generic text blindly, and MLIR's verifier says which edits are kept."""

import re
from collections.abc import Callable, Sequence
from itertools import cycle
from random import Random
from typing import Any

import numpy as np

from mlir_passes.datatypes.elements import ELEMENTS, Element
from mlir_passes.errors import InputError
from mlir_passes.formats.reading import read_module
from tools.fuzzing import generating, literals
from tools.fuzzing.draft import array
from tools.fuzzing.editing import branch, foreign_attribute, one_type, setting
from tools.fuzzing.program import Program, printed, shared_context

Variation = Callable[[str, Random], str]

_TRIES = 4
_MOST_LISTED = 512
_TYPE = r"tensor<((?:[\d?]+x)*)(complex<f\d+>|\w+)>"
_CONSTANT = re.compile(rf"value = dense<([^>]*)> : {_TYPE}")
_SIZE_LISTS = "limit_indices|slice_sizes|window_dimensions|static_sizes|static_output_shape"
_NUMBER = r"(?<![\w.%#-])-?\d+(?![\w.])"
_LIKE_OPS = [
    "add subtract multiply divide", "add multiply maximum minimum", "and or xor", "divide remainder",
    "shift_left shift_right_logical shift_right_arithmetic", "negate abs sign exponential sqrt floor",
]  # fmt: skip
_NOT_IN_BATCH = re.compile(
    r"\?|\b(mhlo|sdy|tensor|shape|arith|chlo)\.|!quant|positive|stablehlo\.(while|custom_call|rng|batch_norm|fft|einsum|cholesky"
    r"|torch_index|triangular|real_dynamic|dynamic_(?!slice|update)|all_|collective|infeed|outfeed|send|recv)"
)
# What an attribute gains with a new first axis: an entry in front, and whether its numbers are axes that move up.
_NEW_AXIS = {
    **dict.fromkeys(["permutation", "broadcast_dimensions"], ("0", True)),
    **dict.fromkeys(["start_indices", "edge_padding_low", "edge_padding_high", "interior_padding"], ("0", False)),
    **dict.fromkeys(
        ["strides", "window_dimensions", "window_strides", "base_dilations", "window_dilations"], ("1", False)
    ),
    "limit_indices": ("size", False),
    "dimensions": ("", True),
}


def _pick(rng: Random, pattern: str | re.Pattern[str], text: str, change: Callable[[re.Match[str]], str]) -> str:
    """Change one match."""
    matches = list(re.finditer(pattern, text))
    if not matches:
        return text
    found = rng.choice(matches)
    return text[: found.start()] + change(found) + text[found.end() :]


def _numbers(text: str) -> list[int]:
    return list(map(int, re.findall(_NUMBER, text)))


def _shape(sizes: str) -> list[int]:
    return list(map(int, re.findall(r"\d+", sizes)))


def _refilled(text: str) -> str:
    """Cut or repeat the elements of each constant to fit its type."""

    def refill(found: re.Match[str]) -> str:
        if not found[1].startswith("[") or np.prod(_shape(found[2])) > _MOST_LISTED:
            return found[0]
        elements = cycle(re.findall(r"\(.*?\)|[^\[\], ]+", found[1]) or ["0"])
        return found[0].replace(found[1], literals.nested(_shape(found[2]), lambda: next(elements)), 1)

    return _CONSTANT.sub(refill, text)


def size(text: str, rng: Random) -> str:
    """One size becomes another everywhere. Its multiples, or all larger sizes, may follow."""
    sizes = sorted({n for found in re.findall(_TYPE, text) for n in _shape(found[0])})
    old, new, follow = rng.choice(sizes or [0]), rng.choice([0, 1, 1, 2, 3, 4, 5]), rng.randrange(3)

    def changed(found: re.Match[str]) -> str:
        n = int(found[0])
        if follow == 1 and old and n % old == 0:
            return str(n // old * new)
        return str(n + new - old if n == old or (follow == 2 and n > old) else n)

    text = re.sub(
        rf"(?<=tensor<)[\d?x]+x|(?:{_SIZE_LISTS}) = array<i64:[^>]*",
        lambda m: re.sub(r"(?<![i\d])\d+", changed, m[0]),
        text,
    )
    return _refilled(text)


def rank(text: str, rng: Random) -> str:
    """Every tensor but the scalars gets a new first axis, which each op treats as a batch."""
    count = str(rng.choice([0, 1, 1, 2, 2, 3]))

    def extended(found: re.Match[str]) -> str:
        first, are_axes = _NEW_AXIS[found[1]]
        numbers = [n + are_axes for n in _numbers(found[2])]
        return f"{found[1]} = {array([*_numbers(first.replace('size', count)), *numbers])}"

    def batched(found: re.Match[str]) -> str:
        given = {name: [n + 1 for n in _numbers(axes)] for name, axes in re.findall(r"(\w+) = (\[.*?\])", found[0])}
        for name in ("lhs_batching_dimensions", "rhs_batching_dimensions"):
            given[name] = [0, *given.get(name, [])]
        return f"#stablehlo.dot<{', '.join(f'{name} = {axes}' for name, axes in given.items())}>"

    text = re.sub(r"tensor<(?=[\d?]+x)", f"tensor<{count}x", text)
    text = re.sub(rf"\b({'|'.join(_NEW_AXIS)}) = array<i64:([^>]*)>", extended, text)
    text = re.sub(r"\b((?:iota_)?dimension = )(\d+)", lambda found: f"{found[1]}{int(found[2]) + 1}", text)
    return _refilled(re.sub(r"#stablehlo.dot<.*?>", batched, text))


def _value_of(literal: str, element: Element) -> float | str:
    literal = literal.strip("(").partition(",")[0]
    if literal.startswith("0x") and element.is_inexact:
        return float(np.array(int(literal, 16), f"u{element.part.dtype.itemsize}").view(element.part.dtype))
    if literal in ("true", "false"):
        return literal == "true"
    return int(literal) if element.is_int else "-0.0" if literal.startswith("-0.000000e+00") else float(literal)


def element_type(text: str, rng: Random) -> str:
    """One element type becomes another everywhere. Constants take the nearest value."""
    used = sorted({found[1] for found in re.findall(_TYPE, text)} & ELEMENTS.keys() - {"index"})
    old, new = ELEMENTS[rng.choice(used or ["f32"])], rng.choice(literals.COMMON_ELEMENTS)

    def converted(found: re.Match[str]) -> str:
        if found[3] != old.name or found[1].startswith('"'):
            return found[0]
        inside = re.sub(r"\(.*?\)|[^\[\], ]+", lambda m: literals.literal(_value_of(m[0], old), new), found[1])
        return f"value = dense<{inside}> : tensor<{found[2]}{old}>"

    text = re.sub(r"compare_type = #stablehlo<comparison_type (UNSIGNED|SIGNED|FLOAT)>, ", "", text)
    return re.sub(rf"(?<=[<x])(?<!complex<){old}>", f"{new}>", _CONSTANT.sub(converted, text))


def constant(text: str, rng: Random) -> str:
    def other(found: re.Match[str]) -> str:
        element, shape = ELEMENTS.get(found[3]), _shape(found[2])
        if element is None or element.name == "index":
            return found[0]
        listed = shape if rng.random() < 0.3 and np.prod(shape) <= _MOST_LISTED else ()
        inside = literals.nested(listed, lambda: literals.special(rng, element))
        if element.is_int and rng.random() < 0.5:
            inside = _pick(rng, _NUMBER, found[1], lambda m: literals.literal(int(m[0]) + rng.choice([-1, 1]), element))
        return f"value = dense<{inside}> : tensor<{found[2]}{element}>"

    return _pick(rng, _CONSTANT, text, other)


def attribute(text: str, rng: Random) -> str:
    """The entries of a list change places, or a number moves by one. A pair that bounds a box moves together."""
    step = rng.choice([-1, 1])

    def edited(found: re.Match[str]) -> str:
        if found[1]:
            return f"comparison_direction {rng.choice(['EQ', 'NE', 'LT', 'LE', 'GT', 'GE'])}"
        if found[2]:
            first, second, sign = _numbers(found[3]), _numbers(found[5]), -1 if "padding" in found[2] else 1
            axis = rng.randrange(len(first))
            first[axis] += step
            second[axis] += sign * step
            return f"{found[2]} = {array(first)}, {found[4]} = {array(second)}"
        entries = re.findall(_NUMBER, found[0])
        if len(entries) > 1 and rng.random() < 0.6:
            rng.shuffle(entries)
            return re.sub(_NUMBER, lambda _: entries.pop(), found[0])
        return _pick(rng, _NUMBER, found[0], lambda number: str(int(number[0]) + step))

    box = r"(limit_indices|edge_padding_high) = array<i64:([^>]*)>, (\w+) = array<i64:([^>]*)>"
    numbers = r"array<i64:[^>]*>|_(?:dims|dimensions|map) = \[.*?\]|dimension = \d+|padding = dense<[^>]*>|conv<.*?\]>"
    return _pick(rng, rf"(comparison_direction) \w\w|{box}|{numbers}", text, edited)


def op_kind(text: str, rng: Random) -> str:
    def other(found: re.Match[str]) -> str:
        return rng.choice(rng.choice([like.split() for like in _LIKE_OPS if found[0] in like.split()]))

    return _pick(rng, rf'(?<="stablehlo\.)({"|".join(" ".join(_LIKE_OPS).split())})(?=")', text, other)


def operand(text: str, rng: Random) -> str:
    """An op's operands change places, or one becomes another value."""

    def other(found: re.Match[str]) -> str:
        operands = found[0].split(", ")
        if len(operands) > 1 and rng.random() < 0.5:
            rng.shuffle(operands)
        else:
            operands[rng.randrange(len(operands))] = rng.choice(re.findall(r"%\w+", text[: found.start()]) or operands)
        return ", ".join(operands)

    return _pick(rng, r'(?<="\()%[^)]*', text, other)


def user(text: str, rng: Random) -> str:
    """@main returns one more of its values."""
    made = re.findall(rf"(?m)^  (%\d+) = .* -> ({_TYPE})$", text.partition("\n})")[0])
    if not made:
        return text
    name, type_, *_ = rng.choice(made)
    text = re.sub(r"-> \(?(.*?)\)?(, (res_attrs|sym_name))", rf"-> (\1, {type_})\2", text, count=1)
    return re.sub(
        r'"func.return"\((.*?)\) : \((.*?)\) -> \(\)',
        rf'"func.return"(\1, {name}) : (\2, {type_}) -> ()',
        text,
        count=1,
    )


def producers(text: str, rng: Random) -> str:
    """A new @main calls the old one on random expressions."""
    signature = re.search(r"function_type = \((.*?)\) -> (.*?), (?:res_attrs|sym_name)", text)
    if not signature or _NOT_IN_BATCH.search(text) or re.search(r"@f\d|@varied|tuple|!|sym_visibility = .public", text):
        return text
    arguments, results = (
        [(tuple(_shape(sizes)), ELEMENTS[element]) for sizes, element in re.findall(_TYPE, types)]
        for types in signature.groups()
    )
    callee = text.replace('sym_name = "main"', 'sym_name = "varied", sym_visibility = "private"')
    return generating.random_caller(rng, "@varied", arguments, results) + callee if results else text


VARIATIONS: Sequence[Variation] = (
    size, element_type, rank, constant, attribute, op_kind, operand, user, producers, setting, one_type,
    foreign_attribute, branch,
)  # fmt: skip
# The others could keep a loop from ending, spoil an order, or break what the program says of its indices.
_FRAGILE = re.compile(r'stablehlo\.(while|sort)|(unique_indices|indices_are_sorted) = true|"func.call"|\.positive')
_HARMLESS = (size, rank, user, foreign_attribute, branch)
# CHLO's verifier indexes a shape with these before it checks them.
_CRASHES_VERIFIER = re.compile(r'"chlo\.broadcast_.*broadcast_dimensions = array<i64:[^>]*-')


def varied(text: str, steps: Sequence[tuple[Variation, Random]], will_run: bool = True) -> Program:
    """Apply each variation that can be made to leave the program valid."""
    module = read_module(text, context=shared_context())
    alone = bool(_NOT_IN_BATCH.search(text))
    for variation, rng in steps:
        text = printed(module, generic=True)
        if not will_run or variation in _HARMLESS or not _FRAGILE.search(text):
            edits = (variation(text, rng) for _ in range(_TRIES))
            module = next(filter(None, (_parsed(edit) for edit in edits if edit != text)), module)
    return Program(printed(module), alone=alone)


def _parsed(text: str) -> Any:
    if _CRASHES_VERIFIER.search(text):
        return None
    try:
        return read_module(text, context=shared_context())
    except InputError:
        return None

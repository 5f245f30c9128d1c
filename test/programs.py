"""Small programs for tests, written without their boilerplate."""

import re
from collections import Counter


def function(arguments, results, body, name="main", visibility=""):
    """`T` stands for tensor<4xf32>."""
    text = f"func.func {visibility} @{name}({arguments}) -> ({results}) {{\n{body}\n}}\n"
    return re.sub(r"\bT\b", "tensor<4xf32>", text)


def op_counts(text):
    """How often each StableHLO op, and `call`, appears in printed IR."""
    return Counter(re.findall(r"(?<![#!])stablehlo\.(\w+)", text) + re.findall(r"\b(call) @", text))

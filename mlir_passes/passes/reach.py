"""Finding out that a user's rule can never fire, so that its author need not wonder why it does not."""

from dataclasses import replace

import numpy as np

from mlir_passes.bindings.native import verification_error
from mlir_passes.datatypes.elements import ELEMENTS, Element
from mlir_passes.errors import Error
from mlir_passes.formats.reading import read_module
from mlir_passes.ir.graph import Graph
from mlir_passes.ir.ops.elementwise import Select
from mlir_passes.ir.values import VIEWS, Opaque, Unsupported, Value
from mlir_passes.passes.pipeline import run_pipeline
from mlir_passes.rewrite.base import Rule
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.declarative import DeclarativeRule, build
from mlir_passes.rewrite.options import Options
from mlir_passes.rewrite.patterns import Apply, Const, Pattern, Var

_TRIED = [ELEMENTS[name] for name in ("f32", "i32", "ui32", "i1", "complex<f32>")]
_EMPTY = "func.func @main() { return }"


def never_firing(rules: list[Rule]) -> list[str]:
    return [f"the rule {rule.name} can never fire: {reason}" for rule in rules if (reason := _why_unreachable(rule))]


def _why_unreachable(rule: Rule) -> str | None:
    """None if it can fire, or if that cannot be told."""
    if isinstance(rule, DeclarativeRule):
        reasons = [_why_respelled(rule, element) for element in _TRIED if element.kind in rule.on]
        return reasons[0] if all(reasons) and reasons else None
    if not rule.named:
        return "it takes an `Opaque`, and has no `named`" if rule.roots == (Opaque,) else None
    context = read_module(_EMPTY).context
    context.load_all_available_dialects()
    for name in rule.named:
        if name.partition(".")[0] in ("stablehlo", "chlo", name) and not context.is_registered_operation(name):
            return f"no op is named {name!r}; a custom call is named 'stablehlo.custom_call'"
        if not (issubclass(Opaque, rule.roots) or issubclass(VIEWS.get(name, Opaque), rule.roots)):
            return f"its function does not take {name}; annotate the op as `Op`"
    return None


def _why_respelled(rule: DeclarativeRule, element: Element) -> str | None:
    """It is tried on its own left side."""
    patterns = list(dict.fromkeys(rule.before.walk()))
    tests = {each.operands[0] for each in patterns if isinstance(each, Apply) and each.view is Select}
    variables = [each for each in patterns if isinstance(each, Var)]
    types = [f"tensor<4x{'i1' if each in tests else element}>" for each in variables]
    arguments = "".join(f", %x{index}: {type_}" for index, type_ in enumerate(types))
    sink = "stablehlo.custom_call @sink(%root) {has_side_effect = true} : (tensor<4xi1>) -> ()"
    module = read_module(f"func.func @main(%root: tensor<4xi1>{arguments}) {{\n{sink}\nreturn\n}}")
    options = Options(numerics=rule.level_for(element), rules=(replace(rule, guards=(), enabled=True),))
    try:
        with module.context:
            graph = Graph(module.operation)
            try:
                _build_left_side(rule, variables, element, Builder(graph, options))
            finally:
                graph.close()
            if verification_error(module.operation):
                return None
        fired = run_pipeline(module.operation, options)
    except (Unsupported, Error):
        return None
    others = ", ".join(name for name in fired if name != rule.name)
    return f"its left side is respelled first, by {others}" if others and not fired[rule.name] else None


def _build_left_side(rule: DeclarativeRule, variables: list[Var], element: Element, b: Builder) -> None:
    body = b.graph.function_bodies["@main"]
    b.anchor = b.source = sink = body.operations[0]
    bound: dict[Pattern, Value] = dict(zip(variables, body.arguments[1:]))
    for index, (variable, x) in enumerate(list(bound.items())):
        if isinstance(variable, Const):
            bound[variable] = b.constant(np.array([0 if x.element.is_bool else 2, 3, 5, 7 + index]), x.element)
    b.graph.set_operand(sink, 0, build(rule.before, element, body.arguments[0], b, bound))  # type: ignore[arg-type]

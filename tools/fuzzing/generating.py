"""Whole random programs."""

from importlib import import_module
from pkgutil import iter_modules
from random import Random

from mlir_passes.datatypes.elements import Element
from tools.fuzzing import makers
from tools.fuzzing.draft import Draft, Shape
from tools.fuzzing.program import Program

for _module in iter_modules(makers.__path__):
    import_module(f"{makers.__name__}.{_module.name}")


def random_program(rng: Random, dynamic_sizes: bool = False) -> Program:
    draft = Draft(rng, dynamic_sizes)
    shape, element = draft.shape(), draft.element()
    results = [draft.value(shape, element)]
    while draft.fuel > 1 and len(results) < 3:
        results.append(draft.value(shape if draft.chance(0.6) else draft.shape(), element))
    return draft.finish(results)


def random_caller(
    rng: Random, callee: str, arguments: list[tuple[Shape, Element]], results: list[tuple[Shape, Element]]
) -> str:
    draft = Draft(rng)
    draft.fuel, draft.depth = rng.randint(1, 4), 1
    operands = [draft.value(*argument) for argument in arguments]
    return draft.finish(draft.op_with_results("func.call", operands, results, f"{{callee = {callee}}}")).text

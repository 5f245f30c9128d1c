"""Rules written as functions."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, get_args

from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Attempt, Outcome, Rule

EITHER = (0, 1)


@dataclass(eq=False, kw_only=True)
class ProceduralRule(Rule):
    function: Callable[..., Outcome]
    # The classes that the function's second parameter takes, and the operands where one is looked for.
    producer: tuple[type[Value], ...]
    at: tuple[int, ...]
    # Classes of which some operand must be, for a rule that looks at all operands itself.
    any_operand: tuple[type[Value], ...]
    # Classes of which every operand must be.
    all_operands: tuple[type[Value], ...] = ()

    def attempts(self, producers: Sequence[type[Value]]) -> Iterator[Attempt]:
        if self.any_operand and not any(issubclass(found, self.any_operand) for found in producers):
            return
        if self.all_operands and not all(issubclass(found, self.all_operands) for found in producers):
            return
        if not self.producer:
            yield self.function, None
            return
        for index in self.at:
            if index < len(producers) and issubclass(producers[index], self.producer):
                yield self.function, index


def classes_in(annotation: Any) -> tuple[Any, ...]:
    return () if annotation is None else get_args(annotation) or (annotation,)


def matched_classes(function: Callable[..., Outcome]) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """The classes of the op and of its operand, from the function's annotations."""
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    annotations = inspect.get_annotations(function, eval_str=True)
    found = [classes_in(annotations.get(name)) for name in names[:-1]]
    if len(found) not in (1, 2) or not all(
        classes and all(isinstance(view, type) and issubclass(view, Value) for view in classes) for classes in found
    ):
        raise TypeError(f"{function.__name__} must take (op: View, b) or (op: View, operand: View, b)")
    return found[0], found[1] if len(found) == 2 else ()

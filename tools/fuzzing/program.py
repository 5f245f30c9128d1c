"""A program under test."""

from dataclasses import dataclass

Shapes = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Program:
    text: str
    """Functions with no module around them. The only public one is @main."""
    shapes: tuple[Shapes, ...] = ()
    """If @main has dynamic arguments, shapes for all its arguments that it is known to allow, one set for each run."""

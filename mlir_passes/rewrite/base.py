"""What every rule has, whichever way it is written."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Flag, auto
from typing import Any, ClassVar

from mlir_passes.datatypes.elements import COMPLEX, FLOAT, Element, Kind
from mlir_passes.ir.values import Op, Opaque, Value
from mlir_passes.numerics import EXACT, Numerics
from mlir_passes.rewrite.phases import SIMPLIFY, Phase


class Decline(str):
    """Why a rule leaves an op alone."""

    __slots__ = ()


class Done:
    """The type of `DONE`, which a rule returns when it has made its edits through the builder."""


DONE = Done()

# What replaces the op's results, or what replaces each of any values.
Replacement = Value | Sequence[Value] | Mapping[Value, Value]


class Cheapest:
    """Other forms of a computation. Each is built and priced, and the cheapest is kept if it saves enough.

    A form only builds, and edits nothing. It may be called twice, and may decline or raise `Unsupported`.
    A form `may_tie` if its gain is known and not priced, as when it grows with dynamic sizes, which count as 1.
    """

    def __init__(self, *forms: Callable[[], Replacement | Decline | None], may_tie: bool = False) -> None:
        self.forms, self.may_tie = forms, may_tie


# None declines without a reason.
Outcome = Replacement | Cheapest | Decline | Done | None

# A function of the op and the builder; or, with an index, of the op, that operand and the builder.
Attempt = tuple[Callable[..., Outcome], int | None]


class Trait(Flag):
    NONE = 0
    # It folds constants, drops an op that does nothing or merges two of one kind, and so cannot undo a tuning.
    TIDIES = auto()
    # It promises its form for floats, though some back end may lack that.
    PROMISES_ITS_FORM = auto()
    # It runs only before a back end has assigned layouts, or only after.
    BEFORE_LAYOUTS = auto()
    AFTER_LAYOUTS = auto()


@dataclass(eq=False, kw_only=True)
class Rule:
    name: str
    group: str
    summary: str
    roots: tuple[type[Op], ...]
    on: Kind
    # The level that floats and complex numbers need. Other element types are always exact.
    numerics: Mapping[Kind, Numerics]
    dynamic: bool
    enabled: bool
    # Among the rules for one op, the highest is tried first.
    priority: int
    phase: Phase = SIMPLIFY
    # The names of the ops that it matches as `Opaque` or `Op`.
    named: tuple[str, ...] = ()
    # The rules that would take back what it does.
    undoes: tuple[str, ...] = ()
    traits: Trait = Trait.NONE
    # A digest of the files that a user's rule was read from.
    source_digest: str | None = None
    # Only MLIR's PDL interpreter can run it.
    needs_pdl: ClassVar[bool] = False

    def takes(self, view: type[Op]) -> bool:
        if self.named and issubclass(Opaque, self.roots):
            return view.name in self.named or issubclass(view, tuple(set(self.roots) - {Op}))
        return issubclass(view, self.roots)

    def level_for(self, element: Element) -> Numerics:
        return self.numerics.get(element.kind, EXACT)

    @property
    def level_text(self) -> str:
        """Such as `exact`, or `exact; rounding for float, complex`."""
        kinds: dict[Numerics, list[str]] = {}
        for kind in self.on & ~Kind.OTHER:
            kinds.setdefault(self.numerics.get(kind, EXACT), []).append(str(kind.name).lower())
        strictest, *looser = sorted(kinds) or [EXACT]
        return "; ".join([str(strictest), *(f"{level} for {', '.join(kinds[level])}" for level in looser)])

    def attempts(self, producers: Sequence[type[Value]]) -> Iterator[Attempt]:
        """The ways in which it could match an op whose operands are of these classes."""
        raise NotImplementedError


def levels_by_kind(numerics: Any) -> Mapping[Kind, Numerics]:
    given = {FLOAT | COMPLEX: numerics} if isinstance(numerics, Numerics) else numerics
    return {kind: level for kinds, level in given.items() for kind in kinds & (FLOAT | COMPLEX)}

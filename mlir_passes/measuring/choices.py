"""Following a plan through one run of the simplifier, and noting what could have been decided otherwise."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from mlir_passes.analysis.cost.change import Price
from mlir_passes.analysis.cost.figures import Figures
from mlir_passes.analysis.cost.ops import bytes_written
from mlir_passes.analysis.cost.subgraph import trips_of
from mlir_passes.ir.ops.control import While
from mlir_passes.ir.values import Op
from mlir_passes.planning.choices import Action, Move, Plan, Switch
from mlir_passes.rewrite.base import Rule
from mlir_passes.rewrite.chooser import Chooser

# A form that the model takes to be more than this many times as slow is not worth a compilation.
_MOST_DOUBTED = 4
_MOST_TYPES = 4


class Follower(Chooser):
    """A place is a kind of op, with its types and its depth. That outlasts other choices, and joins like layers."""

    def __init__(self, plan: Plan, figures: Figures) -> None:
        self._figures = figures
        self._left_out = {(switch.rule, switch.place) for switch in plan if switch.action is Action.OFF}
        self._forms = {(switch.rule, switch.place): switch.form for switch in plan if switch.action is Action.FORM}
        # The seconds at stake, by rule and place, and for the forms that were not taken by position too.
        self._taken: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        self._passed: dict[str, dict[str, dict[int, float]]] = defaultdict(lambda: defaultdict(dict))

    def form(self, rule: Rule, op: Op, prices: Mapping[int, Price], preferred: int | None) -> int | None:
        # A form that is taken at any price could be taken again on what it built, without end.
        if op.built_by == rule.name:
            return preferred
        place = _place_of(op)
        chosen = self._forms.get((rule.name, place))
        if chosen not in prices:
            chosen = preferred
        to_beat = min(price.before for price in prices.values()) if chosen is None else prices[chosen].after
        for position, price in prices.items():
            if position != chosen and 0 < price.after <= _MOST_DOUBTED * to_beat:
                self._passed[rule.name][place][position] = _runs_of(op) * to_beat * (to_beat / price.after) ** 2
        return chosen

    def allows(self, rule: Rule, op: Op, built: Sequence[Op], price: Price | None) -> bool:
        place = _place_of(op)
        if (rule.name, place) in self._left_out:
            return False
        if price:
            # The larger the gain that the model sees, the less likely it is to be a loss.
            seconds = (price.before * price.after) ** 0.5
        else:
            seconds = self._figures.kernel + self._figures.moving(max(map(bytes_written, (op, *built))))
        self._taken[rule.name][place] += _runs_of(op) * seconds
        return True

    def stake_of(self, rule: str) -> float | None:
        """None for what was not seen to fire, such as a step of the pipeline."""
        return sum(self._taken[rule].values()) if rule in self._taken else None

    def places_off(self, rule: str) -> tuple[Move, ...]:
        places = self._taken.get(rule, {})
        return tuple(Move(frozenset({Switch(Action.OFF, rule, place)}), stake) for place, stake in places.items())

    def other_forms(self) -> Iterator[Move]:
        """For each rule, its best other form at every place, then its second best, and so on."""
        for rule, places in self._passed.items():
            by_rank: dict[int, list[Move]] = defaultdict(list)
            for place, forms in places.items():
                for rank, position in enumerate(sorted(forms, key=forms.__getitem__, reverse=True)):
                    by_rank[rank].append(Move(frozenset({Switch(Action.FORM, rule, place, position)}), forms[position]))
            for parts in by_rank.values():
                switches = frozenset(switch for part in parts for switch in part.switches)
                yield Move(switches, sum(part.weight for part in parts), parts=tuple(parts))


def _place_of(op: Op) -> str:
    operands, results = (", ".join(str(x.type) for x in values[:_MOST_TYPES]) for values in (op.operands, op.results))
    return f"{op.name} ({operands}) -> {results} at depth {op.block.depth}"


def _runs_of(op: Op) -> int:
    runs, owner = 1, op.block.owner
    while owner is not None:
        runs *= max(trips_of(owner), 1) if isinstance(owner, While) else 1
        owner = owner.block.owner
    return runs

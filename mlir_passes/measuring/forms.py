"""The program that each plan leads to, and the moves that lead on from it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple

from mlir_passes.analysis.cost.figures import Figures
from mlir_passes.backends.profile import TUNINGS
from mlir_passes.errors import Error, InputError
from mlir_passes.formats.writing import to_utf8
from mlir_passes.measuring.choices import Follower
from mlir_passes.passes.legality import refuse_illegal_ops
from mlir_passes.passes.one_kernel import ONE_KERNEL
from mlir_passes.passes.pipeline import run_pipeline
from mlir_passes.passes.selection import chosen_rules
from mlir_passes.planning.choices import Action, Form, Move, Plan, Switch
from mlir_passes.rewrite.observer import Observer
from mlir_passes.rewrite.options import Options
from mlir_passes.rewrite.phases import LEGALIZE, SIMPLIFY
from mlir_passes.rules import all_rules
from mlir_passes.tally import Tally

MODELLED: Plan = frozenset()
AS_WRITTEN, ONLY_LEGAL = (frozenset({Switch(action)}) for action in (Action.AS_WRITTEN, Action.ONLY_LEGAL))

# The largest values that XLA's CPU compiler is asked to make in one kernel with others, in bytes.
_KERNEL_BYTES = (2**16, 2**22)
# A back end makes most of Simplify's rewrites itself, so few of them matter either way.
_SIMPLIFY_SHARE = 0.25


class Built(NamedTuple):
    form: Form
    module: Any
    tally: Tally


def digest_of(module: Any) -> str:
    """It leaves out locations, which change with every edit of a script."""
    return sha256(to_utf8(module)).hexdigest()


class Forms:
    """Builds on copies of `root`. `finish` does to each what will be done to the output before it is compiled."""

    def __init__(self, root: Any, options: Options, finish: Callable[[Any], None], runner: str, platform: str) -> None:
        if options.backend and (profile := options.backend.on([platform])) is not options.backend:
            options = replace(options, backend=profile, runs_on=(platform,))
        self._root, self._options, self._finish = root, options, finish
        self._rules = {rule.name: rule for rule in (*options.rules, *all_rules())}
        self._may_mark = (runner, platform) == ("xla", "cpu") and ONE_KERNEL not in options.disable
        self._hint_moves: tuple[Move, ...] = ()

    def build(self, plan: Plan, observer: Observer | None = None) -> Built:
        module, follower, tally = self._simplified(plan, observer)
        self._finish(module)
        return Built(Form(plan, digest_of(module), tuple(self._moves(plan, follower, tally))), module, tally)

    def with_hints(self, built: Built) -> Built:
        """With moves for the tunings that are off and would change something."""
        self._hint_moves = self._find_hints()
        return built._replace(form=built.form._replace(moves=(*built.form.moves, *self._hint_moves)))

    def original(self, modelled: Built) -> Built:
        """The input, or if the back end cannot be given that, the nearest to it."""
        was_legalized = any(
            name in self._rules and self._rules[name].phase is LEGALIZE for name in modelled.tally.fired
        )
        if not (was_legalized or self._options.arg_shapes or self._is_illegal()):
            return self.build(AS_WRITTEN)
        try:
            return self.build(ONLY_LEGAL)
        except InputError:
            return modelled

    def _is_illegal(self) -> bool:
        try:
            if self._options.backend:
                with self._root.context:
                    refuse_illegal_ops(self._root, self._options.backend)
        except InputError:
            return True
        return False

    def _simplified(self, plan: Plan, observer: Observer | None = None) -> tuple[Any, Follower, Tally]:
        module, options, tally = self._root.clone(False), self._options, Tally()
        for switch in plan:
            if switch.rule == ONE_KERNEL and switch.action is Action.ON and options.backend:
                figures = replace(options.backend.figures, one_kernel_bytes=switch.form)
                options = replace(options, backend=replace(options.backend, figures=figures))
        follower = Follower(plan, options.backend.figures if options.backend else Figures())
        if plan != AS_WRITTEN:
            enable = options.enable + tuple(sorted(switch.rule for switch in plan if switch.action is Action.ON))
            disable = options.disable + tuple(sorted(self._off_under(plan)))
            options = replace(options, enable=enable, disable=disable, chooser=follower, observer=observer, tally=tally)
            run_pipeline(module.operation, options)
        return module, follower, tally

    def _off_under(self, plan: Plan) -> list[str]:
        if plan == ONLY_LEGAL:
            return [*(name for name, rule in self._rules.items() if rule.phase is not LEGALIZE), ONE_KERNEL]
        return [switch.rule for switch in plan if switch.action is Action.OFF and not switch.place]

    def _moves(self, plan: Plan, follower: Follower, tally: Tally) -> Iterator[Move]:
        own = {rule.name for rule in self._options.rules}

        def trust(name: str) -> int:
            rule = self._rules.get(name)
            return 0 if name in own else 1 if rule is None else 3 if rule.phase is SIMPLIFY else 2

        whole = _whole_stake(follower, tally)
        for name in sorted(+tally.fired, key=lambda name: (trust(name), -(follower.stake_of(name) or 0))):
            if name in self._rules and self._rules[name].phase is LEGALIZE:
                continue
            stake, parts, is_trusted = follower.stake_of(name), follower.places_off(name), trust(name) == 3
            weight = whole if stake is None or name in own else stake * (_SIMPLIFY_SHARE if is_trusted else 1)
            yield Move(frozenset({Switch(Action.OFF, name)}), weight, not is_trusted, parts)
        yield from follower.other_forms()
        yield from (move for move in self._hint_moves if not move.switches <= plan)

    def _find_hints(self) -> tuple[Move, ...]:
        """One run with all of them on tells which apply, at no compilation."""
        try:
            _, follower, tally = self._simplified(frozenset(Switch(Action.ON, name) for name in self._hints))
        except Error:
            return ()
        groups: dict[str, list[str]] = defaultdict(list)
        for name in self._hints:
            groups[self._rules[name].group].append(name)
        moves, whole = [], _whole_stake(follower, tally)
        for names in groups.values():
            on = frozenset(Switch(Action.ON, name) for name in names)
            if stakes := [follower.stake_of(name) or whole for name in names if tally.fired[name]]:
                moves.append(Move(on, sum(stakes)))
            # The model has no figures for some of these, and turns all their forms down.
            for forms in follower.other_forms():
                if all(switch.rule in names for switch in forms.switches):
                    parts = tuple(part._replace(switches=on | part.switches) for part in forms.parts)
                    moves.append(Move(on | forms.switches, forms.weight, parts=parts))
        if self._may_mark and not self._options.only:
            moves += [Move(frozenset({Switch(Action.ON, ONE_KERNEL, form=size)}), whole) for size in _KERNEL_BYTES]
        return tuple(moves)

    @cached_property
    def _hints(self) -> list[str]:
        """The tunings that are off, but not by the user's wish."""
        options, chosen = self._options, set(chosen_rules(self._options))
        rules = [rule for rule in all_rules() if rule.group.startswith(TUNINGS) and rule not in chosen]
        names = [rule.name for rule in rules if rule.group not in options.disable]
        return [] if options.only else [name for name in names if name not in options.disable]


def _whole_stake(follower: Follower, tally: Tally) -> float:
    return sum(follower.stake_of(name) or 0 for name in tally.fired) or 1.0

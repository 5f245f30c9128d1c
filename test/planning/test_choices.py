"""The search over choices, on a bench whose programs are sets of switches and whose clock is a number."""

from collections.abc import Callable
from dataclasses import dataclass, field

import pytest

from mlir_passes.planning.choices import Action, Form, Move, Plan, Switch, Verdict, search

ORIGINAL = Form(frozenset({Switch(Action.AS_WRITTEN)}), "original")


def off(rule, place=""):
    return Switch(Action.OFF, rule, place)


def move(switch, weight=1.0, **more):
    return Move(frozenset({switch}), weight, **more)


@dataclass
class FakeBench:
    moves: list[Move]
    seconds_of: Callable[[Plan], float]
    fault_of: Callable[[Plan], str | None] = lambda plan: None
    original_seconds: float = 1.0
    # What a race that is not careful reads instead.
    glimpse_of: Callable[[Plan], float] | None = None
    compiling: float = 1.0
    now: float = 0.0
    compiled: list[Plan] = field(default_factory=list)

    def clock(self):
        return self.now

    def build(self, plan):
        return Form(plan, repr(sorted(plan)), tuple(each for each in self.moves if not each.switches <= plan))

    def fault(self, form):
        self.now += self.compiling
        self.compiled.append(form.plan)
        return self.fault_of(form.plan)

    def race(self, form, rival, careful):
        timed = self.seconds_of if careful else self.glimpse_of or self.seconds_of
        return tuple(self.original_seconds if each is ORIGINAL else timed(each.plan) for each in (form, rival))

    def searched(self, seconds=1000):
        return search(self, ORIGINAL, self.build(frozenset()), seconds)


def factors(changes, base=0.5):
    """Each switch multiplies the time."""

    def seconds_of(plan):
        seconds = base
        for switch in plan:
            seconds *= changes.get(switch, 1)
        return seconds

    return seconds_of


def test_a_loss_is_left_out_and_a_gain_stays():
    result = FakeBench([move(off("good")), move(off("bad"))], factors({off("good"): 2, off("bad"): 0.5})).searched()
    assert result.form.plan == {off("bad")} and (result.seconds, result.original_seconds) == (0.25, 1)


def test_a_hint_and_a_form_that_the_model_turned_down_are_taken():
    hint, form = Switch(Action.ON, "hint"), Switch(Action.FORM, "rule", "here", 2)
    assert FakeBench([move(hint), move(form)], factors({hint: 0.5, form: 0.5})).searched().form.plan == {hint, form}


@pytest.mark.parametrize(("seconds", "is_original"), [(1.2, True), (1.01, False), (0.9, False)])
def test_the_original_wins_unless_the_output_is_as_fast(seconds, is_original):
    assert (FakeBench([move(off("a"))], lambda plan: seconds).searched().form is ORIGINAL) == is_original


def test_a_win_that_a_careful_race_does_not_confirm_is_not_kept():
    bench = FakeBench([move(off("a"))], factors({off("a"): 1.1}), glimpse_of=factors({off("a"): 0.5}))
    assert bench.searched().form.plan == set()


def test_the_weightiest_choices_get_the_budget():
    bench = FakeBench([move(off(str(weight)), weight) for weight in range(50)], factors({}))
    bench.searched(seconds=4)
    assert bench.compiled == [set(), {off("49")}, {off("48")}, {off("47")}] and bench.now <= 4


def test_with_no_budget_the_model_s_form_is_still_raced():
    bench = FakeBench([move(off("a"))], factors({off("a"): 0.1}, base=2))
    assert bench.searched(seconds=0).form is ORIGINAL and bench.compiled == [set()]


def test_nothing_is_spent_on_a_program_that_takes_no_longer_than_a_call():
    bench = FakeBench([move(off("a"))], factors({}, base=4e-6), original_seconds=4e-6)
    assert bench.searched().form.plan == set() and bench.compiled == [set()]


def test_choices_that_make_no_difference_share_one_trial():
    bench = FakeBench([move(off(str(i)), stands_alone=False) for i in range(64)], factors({}))
    assert bench.searched().form.plan == set() and len(bench.compiled) == 2


def test_a_loss_that_a_gain_hides_in_a_group_is_found_by_halving():
    moves = [move(off(str(i)), stands_alone=False) for i in range(64)]
    bench = FakeBench(moves, factors({off("5"): 4, off("40"): 0.5}))
    assert bench.searched(seconds=8).seconds == 0.25


def test_a_rule_is_left_out_only_at_the_place_where_it_loses():
    here, there = off("rule", "here"), off("rule", "there")
    whole = move(off("rule"), parts=(move(here), move(there)))
    assert FakeBench([whole], factors({here: 0.5, there: 3, off("rule"): 1.5})).searched().form.plan == {here}


def test_a_choice_that_lost_is_tried_again_beside_a_later_winner():
    times = {(): 0.5, ("a",): 0.6, ("b",): 0.4, ("a", "b"): 0.2}
    bench = FakeBench([move(off("a"), 2), move(off("b"))], lambda plan: times[tuple(sorted(x.rule for x in plan))])
    assert bench.searched().seconds == 0.2


@pytest.mark.parametrize("wrong", [{"0"}, {"37"}, {"3", "63"}])
def test_the_rules_that_make_a_form_faulty_are_named_and_the_others_stay(wrong):
    moves = [move(off(str(i)), stands_alone=False) for i in range(64)]
    bench = FakeBench(moves, factors({}), lambda plan: None if plan >= set(map(off, wrong)) else "is wrong")
    result = bench.searched(seconds=0)
    assert result.culprits == dict.fromkeys(wrong, "is wrong") and result.form.plan == set(map(off, wrong))
    assert len(bench.compiled) <= 12 * len(wrong)


def test_a_fault_that_no_rule_explains_leaves_the_original():
    result = FakeBench([move(off("a"))], factors({}), lambda plan: "crashes").searched()
    assert result.form is ORIGINAL and result.culprits == {"": "crashes"}


def test_the_search_for_a_rule_at_fault_does_not_go_on_for_ever():
    bench = FakeBench([move(off(str(i))) for i in range(64)], factors({}), lambda plan: "hangs", compiling=100)
    assert bench.searched(seconds=60).form is ORIGINAL and bench.now == 200


def test_a_faulty_hint_is_dropped_however_fast_it_is():
    hint = Switch(Action.ON, "hint")
    result = FakeBench([move(hint)], factors({hint: 0.01}), lambda plan: "crashes" if hint in plan else None).searched()
    assert result.form.plan == set() and result.culprits == {"hint": "crashes"}
    assert result.attempts[-1].verdict is Verdict.DROPPED

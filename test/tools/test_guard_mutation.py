from pathlib import Path

import pytest

import mlir_passes.rules
from tools.guards.mutating import Switchboard
from tools.guards.trials import passes_without

SOURCE = """
def halve(n):
    if n < 0 or not n % 2 == 0:
        return None
    if n == 100:
        n = 50
    return n // 2 if n < 10 else None
"""


@pytest.fixture
def switched():
    board = Switchboard()
    names = {"_guard_switch": board}
    exec(board.compile(SOURCE, Path(mlir_passes.rules.__file__)), names)
    return board, names["halve"]


def test_each_condition_that_gives_up_is_a_guard(switched):
    board, _ = switched
    found = {(guard.condition, guard.declines_if) for guard in board.guards}
    assert found == {("n < 0", True), ("n % 2 == 0", False), ("n < 10", False)}


@pytest.mark.parametrize(("condition", "n", "result"), [("n < 0", -4, -2), ("n % 2 == 0", 5, 2), ("n < 10", 12, 6)])
def test_a_dropped_guard_lets_through_only_its_own_case(switched, condition, n, result):
    board, halve = switched
    assert halve(n) is None
    board.dropped = [guard.condition for guard in board.guards].index(condition)
    assert {m: halve(m) for m in (-4, 5, 12, 4)} == {-4: None, 5: None, 12: None, 4: 2, n: result}


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_trial_notices_only_the_guard_that_it_needs(switched):
    board, halve = switched
    needed = [g.condition for i, g in enumerate(board.guards) if not passes_without(i, board, lambda: halve(5) is None)]
    assert needed == ["n % 2 == 0"]

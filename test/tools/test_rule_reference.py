import pytest

from mlir_passes.rules import all_rules
from tools import rule_reference
from tools.rule_reference import PAGE, page


def test_the_list_of_rules_is_up_to_date(monkeypatch):
    advice = "run `python -m tools.rule_reference`"
    monkeypatch.setattr(rule_reference, "prove", lambda rule: pytest.fail(f"{rule.name} has no verdict: {advice}"))
    written = PAGE.read_text(encoding="utf-8")
    assert written == page(written), advice


def test_a_rule_is_proved_again_when_its_row_changes(monkeypatch):
    rules = [rule for rule in all_rules() if rule.name in ("neg-neg", "log-of-exp", "compare-known")]
    monkeypatch.setattr(rule_reference, "all_rules", lambda: rules)
    fresh = page()
    rows = [line.split(" | ") for line in fresh.splitlines() if line.startswith("| `")]
    assert sorted((row[2], row[5]) for row in rows) == [
        ("simplify", f"{check} |") for check in ("differential", "proved", "searched")
    ]
    assert "| proved | 1 |" in fresh and "| searched | 1 |" in fresh
    flattering = fresh.replace("| searched |\n", "| proved |\n")
    assert "| proved | 2 |" in page(flattering)
    assert page(flattering.replace("| fast |", "| exact |")) == fresh

"""FileCheck shows that a rule fires. These tests run the same programs before and after, to show that it is right."""

import pytest
from tuned import LAST_STEPS

import mlir_passes
from mlir_passes.rules import all_rules
from mlir_passes.verify import compare
from tools.rule_files import functions, runs, simplified

every_run = pytest.mark.parametrize("run", runs(), ids=str)


@every_run
def test_results_stay(run):
    output, _ = simplified(run)
    before, after = functions(run.text), functions(output)
    assert before.keys() == after.keys()
    changed = [name for name in before if before[name] != after[name] and name not in run.unrunnable]
    verdicts = [compare(run.text, output, function=name, numerics=run.options["numerics"]) for name in changed]
    assert [str(verdict) for verdict in verdicts if not verdict] == []


@every_run
def test_all_rules_together_settle(run):
    options = {key: value for key, value in run.options.items() if key != "only"}
    options["disable"] = [*filter(None, options.get("disable", "").split(",")), *LAST_STEPS]
    output = mlir_passes.simplify_text(run.text, **options)
    assert mlir_passes.simplify_text(output, **options) == output


def test_every_rule_fires_in_some_lit_file():
    fired = {name for run in runs() for name in simplified(run)[1]}
    # Only the newest StableHLO has their ops. `test_coreml_functions.py` meets those where JAX lowers to them.
    fired |= {"expand-fma", "expand-base-two"}
    assert [rule.name for rule in all_rules() if rule.name not in fired] == []

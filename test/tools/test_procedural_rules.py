"""Each procedural rule is run before and after, on variations of the lit functions that fire it.

RULE_EXAMPLES sets how many examples hypothesis draws for each rule.
"""

import os
from collections import defaultdict
from functools import cache
from random import Random

import hypothesis
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import mlir_passes
from mlir_passes.formats.reading import read_module
from mlir_passes.rewrite.procedural import ProceduralRule
from mlir_passes.rules import all_rules
from tools.fuzzing.checking import Checker
from tools.fuzzing.program import shared_context
from tools.fuzzing.seeds import Seed, quickest, seeds_of
from tools.fuzzing.shrinking import describe
from tools.fuzzing.varying import VARIATIONS, varied
from tools.rule_files import runs
from tools.rule_reference import NEVER_RUN, NEVER_VARIED

EXAMPLES = int(os.environ.get("RULE_EXAMPLES", "2"))
PROCEDURAL = [rule.name for rule in all_rules() if isinstance(rule, ProceduralRule) and rule.name not in NEVER_VARIED]
PROGRAMS = 6
PHASES = (Phase.generate, Phase.shrink)
steps = st.lists(st.tuples(st.sampled_from(VARIATIONS), st.integers(0, 2**16)), max_size=3)


@cache
def seeds_by_rule():
    found = defaultdict(list)
    for run in runs():
        for seed in seeds_of(run):
            for name in seed.rules:
                found[name].append(seed)
    return found


def fires(name, program, options):
    try:
        return name in mlir_passes.simplify(read_module(program.text, context=shared_context()), **options).fired
    except mlir_passes.InputError:
        # The variation has something that the profile lacks.
        assert "backend" in options
        return False
    except mlir_passes.RuleError:
        # The checker tells a fault from a variation that contradicts its own sizes.
        return True


def check_variations(name, seeds, examples, **more):
    """Returns the counts of the programs on which the rule fired, by what became of them."""
    checker, tried = Checker(), set()
    variation = st.tuples(st.sampled_from(range(len(seeds))), steps)

    # An example is several programs, since running them as one costs little more than running one.
    @hypothesis.seed(name)
    @settings(
        max_examples=examples, database=None, deadline=None, suppress_health_check=list(HealthCheck), phases=PHASES
    )
    @given(st.lists(variation, min_size=PROGRAMS, max_size=PROGRAMS))
    def results_stay(drawn):
        by_run = defaultdict(dict)
        for which, chosen in drawn:
            seed = seeds[which]
            program = varied(seed.text, [(variation, Random(number)) for variation, number in chosen])
            # A program that must run alone is costly, so an example has only one.
            is_wanted = program not in tried and not (program.alone and by_run)
            if is_wanted and fires(name, program, seed.run.options | more):
                by_run[seed.run][program] = None
        for run, programs in by_run.items():
            faults = checker.check(list(programs), run.options | more)
            assert not faults, describe(faults[0])
            tried.update(programs)

    results_stay()
    return +checker.counts


@pytest.mark.parametrize("name", PROCEDURAL)
def test_results_stay(name):
    seeds = seeds_by_rule()[name]
    assert seeds, f"{name} fires on no function of a lit file"
    counts = check_variations(name, quickest(seeds), EXAMPLES)
    assert counts, f"{name} never fired"
    assert bool(counts["compared"]) == (name not in NEVER_RUN), f"{name} fired on programs that were {dict(counts)}"


def test_a_rule_that_is_right_only_for_its_lit_test_is_caught(planted):
    rules = planted(
        '''
        @rule("drop-reverse")
        def drop_reverse(op: Reverse, b: Builder):
            """reverse(x) -> x"""
            return op.operand
        '''
    )
    text = """func.func @main(%x: tensor<1xi32>) -> tensor<1xi32> {
      %r = stablehlo.reverse %x, dims = [0] : tensor<1xi32>
      return %r : tensor<1xi32>
    }"""
    seed = Seed(text, next(run for run in runs() if "backend" not in run.options), frozenset())
    options = {"rules": rules, "only": "drop-reverse"}
    assert check_variations("drop-reverse", [seed], 1, **options) == {"compared": 1}
    with pytest.raises(AssertionError, match="wrong"):
        check_variations("drop-reverse", [seed], 40, **options)

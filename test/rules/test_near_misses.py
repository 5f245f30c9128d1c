"""Programs that only one condition keeps a rule from rewriting. `python -m tools.guards --search` finds more."""

import pytest

from tools.rule_files import cases


@pytest.mark.filterwarnings("ignore:.* stands in for it")
@pytest.mark.parametrize("case", cases("near_misses.txt"), ids=lambda case: case.rule)
def test_a_rule_leaves_a_near_miss_alone(case):
    assert case.is_left_alone(), case.reason

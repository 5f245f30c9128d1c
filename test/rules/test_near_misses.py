"""Programs that only one condition keeps a rule from rewriting. `python -m tools.guards --search` finds more."""

import subprocess
import sys

from tools.rule_files import RULES

# The conditions can be watched only in a process that has not yet loaded the rules.
_CHECK = """
from dataclasses import replace
from tools.guards.mutating import Switchboard
from tools.guards.reasons import fault_of, faults_of_near_misses
from tools.rule_files import cases

board = Switchboard()
board.load_rules()
print(*faults_of_near_misses(board), sep="\\n")
first, *_, last = cases("near_misses.txt")
assert fault_of(replace(first, reason=last.reason), board), "a reason that belongs to another case is accepted"
"""


def test_each_near_miss_is_stopped_by_the_condition_that_it_names():
    run = subprocess.run([sys.executable, "-c", _CHECK], cwd=RULES.parents[1], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert not run.stdout.strip(), run.stdout

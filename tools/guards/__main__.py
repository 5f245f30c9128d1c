"""Drop each condition of the rules' guards in turn, and list those that no test misses. See docs/contributing.md."""

import argparse
import sys
import warnings
from collections import defaultdict
from random import Random

from tools.guards.mutating import Switchboard
from tools.guards.reasons import faults_of_near_misses, relabel
from tools.guards.trials import Trial, passes_without, trials


def untested(board: Switchboard, guards: list[int]) -> set[int]:
    """Dropping a guard can only matter to a test in which it declines."""
    declining: dict[int, list[Trial]] = defaultdict(list)
    for trial in trials():
        board.declined.clear()
        if not trial():
            raise SystemExit(f"error: a test fails with every guard in place: {trial}")
        for guard in board.declined:
            declining[guard].append(trial)
    return {guard for guard in guards if all(passes_without(guard, board, trial) for trial in declining[guard])}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.guards", description=__doc__)
    parser.add_argument("part", nargs="?", default="", help="only files whose path under mlir_passes/rules has this")
    parser.add_argument("--search", type=int, default=0, metavar="N", help="try N programs for each, and add tests")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--check", action="store_true", help="only list the near misses that miss their condition")
    parser.add_argument("--relabel", action="store_true", help="give each of those its condition anew, or remove it")
    args = parser.parse_args()
    warnings.filterwarnings("ignore", ".* stands in for it")
    board = Switchboard()
    board.load_rules()
    if args.check or args.relabel:
        faults = relabel(board) if args.relabel else faults_of_near_misses(board)
        print(*faults, sep="\n", end="\n" * bool(faults))
        return int(bool(faults))
    guards = [number for number, guard in enumerate(board.guards) if args.part in guard.file]
    left = untested(board, guards)
    if args.search:
        # The fuzzer's modules load the rules.
        from tools.guards.searching import near_misses

        for case in near_misses(board, left, args.search, Random(args.seed)):
            case.append_to(case.path.with_name("near_misses.txt"))
    for guard in sorted(board.guards[number] for number in left):
        print(guard)
    print(f"the tests notice {len(guards) - len(left)} of {len(guards)} dropped conditions", file=sys.stderr)
    return int(bool(left))


if __name__ == "__main__":
    sys.exit(main())

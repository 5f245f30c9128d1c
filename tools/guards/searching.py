"""Looking for a program that a rule leaves alone only because of one guard."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random

import mlir_passes
from mlir_passes.formats.reading import read_module
from mlir_passes.verify.shrinking import smaller_programs
from tools.fuzzing.generating import random_program
from tools.fuzzing.program import printed
from tools.fuzzing.seeds import seeds_of
from tools.fuzzing.varying import VARIATIONS, varied
from tools.guards.mutating import Switchboard
from tools.guards.trials import passes_without
from tools.rule_files import Case, runs

# A guard that declines this often with no effect is probably implied by another.
_MOST_TRIALS = 60
_MOST_SMALLER = 40
_RANDOM_PROGRAMS = 1000
_LONGEST = 20_000


def near_misses(board: Switchboard, wanted: set[int], tries: int, rng: Random) -> Iterator[Case]:
    """Vary programs that come as far as each guard, `tries` times. What is found leaves `wanted`."""
    pools: dict[int, list[Case]] = defaultdict(list)
    for case in _starts(rng):
        _is_left_alone(case, board)
        for guard in board.asked & wanted:
            pools[guard].append(case)
    spent: Counter[int] = Counter()
    for aim in sorted(pools) * tries:
        if aim not in wanted or spent[aim] >= _MOST_TRIALS:
            continue
        case = _varied(rng.choice(pools[aim]), rng)
        is_left_alone, declined = _is_left_alone(case, board), sorted(board.declined & wanted)
        if aim in board.asked and (aim in declined or not is_left_alone) and len(case.program) < _LONGEST:
            pools[aim].append(case)
        for guard in declined if is_left_alone else ():
            # Those that decline in every program would otherwise use up their trials on the first few.
            if spent[guard] < _MOST_TRIALS and (guard == aim or rng.random() * (1 + spent[guard]) < 1):
                spent[guard] += 1
                if not passes_without(guard, board, case.is_left_alone):
                    wanted.remove(guard)
                    yield replace(_shrunk(case, guard, board), reason=board.guards[guard].reason)


def _starts(rng: Random) -> Iterator[Case]:
    """Each lit function with each rule of its file, and random programs with the rules that fire on them."""
    homes = {}
    for run in runs():
        flags = " ".join(re.sub(r"--(only|enable|disable)=\S+", "", run.flags).split())
        seeds = seeds_of(run)
        for rule in sorted({rule for seed in seeds for rule in seed.rules}):
            if rule.replace("-", "_") in run.text:
                homes[rule] = run.path
                yield from (Case(run.path, rule, flags, "", seed.text) for seed in seeds)
    for _ in range(_RANDOM_PROGRAMS):
        text = random_program(rng, dynamic_sizes=rng.random() < 0.2).text
        for rule in mlir_passes.simplify(read_module(text), numerics="fast").fired.keys() & homes.keys():
            yield Case(homes[rule], rule, "--numerics=fast", "", text)


def _varied(case: Case, rng: Random) -> Case:
    if rng.random() < 0.1:
        level = rng.choice(["exact", "rounding", "fast"])
        case = replace(
            case, flags=f"{re.sub('--(fast-math|numerics=[a-z]*) ?', '', case.flags)} --numerics={level}".strip()
        )
    steps = [(variation, rng) for variation in rng.choices(VARIATIONS, k=rng.choice([0, 1, 1, 1, 1, 2, 2, 3]))]
    return replace(case, program=varied(case.program, steps, will_run=False).text)


def _is_left_alone(case: Case, board: Switchboard) -> bool:
    board.asked.clear()
    board.declined.clear()
    try:
        return case.is_left_alone()
    except mlir_passes.Error as error:
        print(f"// {case.rule} {case.flags} fails with all its guards: {error}\n{case.program}", file=sys.stderr)
        return False


def _shrunk(case: Case, guard: int, board: Switchboard) -> Case:
    for text in islice(smaller_programs(case.program), _MOST_SMALLER):
        smaller = replace(case, program=text)
        is_near = _is_left_alone(smaller, board) and guard in board.declined
        if is_near and not passes_without(guard, board, smaller.is_left_alone):
            return _shrunk(smaller, guard, board)
    return replace(case, program=printed(read_module(case.program)))

"""Check declarative rules from their definitions. Exits with 1 if one is false."""

import argparse
import sys
from collections import Counter

from mlir_passes.errors import Error, OptionError, unknown
from mlir_passes.prove.verdicts import Status, prove
from mlir_passes.rewrite.declarative import DeclarativeRule
from mlir_passes.rewrite.user_rules import load_rules
from mlir_passes.rules import all_rules


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m mlir_passes.prove", description=__doc__)
    parser.add_argument("files", nargs="*", metavar="RULES.py", help="your own rules (default: the built-in ones)")
    parser.add_argument("--only", metavar="A,B", help="check no rules or groups but these")
    args = parser.parse_args(arguments)
    counts: Counter[Status] = Counter()
    try:
        rules = [rule for path in args.files for rule in load_rules(path)] or list(all_rules())
        if args.only:
            known = {name for rule in rules for name in (rule.name, rule.group)}
            for name in set(args.only.split(",")) - known:
                raise OptionError(unknown("rule or group", name, sorted(known)))
            rules = [rule for rule in rules if {rule.name, rule.group} & set(args.only.split(","))]
        elif not args.files:
            rules = [rule for rule in rules if isinstance(rule, DeclarativeRule)]
        for verdict in map(prove, rules):
            counts[verdict.status] += 1
            print(verdict, flush=True)
    except OptionError as error:
        parser.error(str(error))
    except Error as error:
        print(error, file=sys.stderr)
        return 1
    print(", ".join(f"{status}: {counts[status]}" for status in Status), file=sys.stderr)
    return int(counts[Status.FALSE] > 0)


if __name__ == "__main__":
    sys.exit(main())

"""The flags that bring in a user's own rules."""

from argparse import ArgumentParser, Namespace
from typing import Any

from mlir_passes.cli.flags import Flags


class RuleFlags(Flags):
    def add_to(self, parser: ArgumentParser) -> None:
        add = parser.add_argument_group("your own rules").add_argument
        add("--load", action="append", default=[], metavar="RULES.py", help="also run the rules in this Python file")
        parser.set_defaults(rules=())

    def answer(self, args: Namespace) -> str | None:
        # This is the first step, and the answers of later families list the rules too.
        if args.load:
            from mlir_passes.rewrite.user_rules import load_rules

            args.rules = [rule for path in dict.fromkeys(args.load) for rule in load_rules(path)]
        return None

    def options(self, args: Namespace) -> dict[str, Any]:
        return {"rules": args.rules} if args.rules else {}

"""The flags for a user's own rules, and for PDL."""

import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from mlir_passes.bindings.host import IREE, host_named
from mlir_passes.cli import values
from mlir_passes.cli.flags import Flags
from mlir_passes.cli.simplify_flags import SimplifyFlags
from mlir_passes.rewrite.options import ENGINES, parse_options


class RuleFlags(Flags):
    def add_to(self, parser: ArgumentParser) -> None:
        add = parser.add_argument_group("your own rules, and PDL").add_argument
        add("--load", action="append", default=[], metavar="RULES.py", help="also run the rules in this Python file")
        add("--pdl", action="append", default=[], metavar="FILE", help="apply the PDL patterns in this file")
        add("--engine", type=values.one_of(ENGINES), metavar="NAME", help="what matches patterns: greedy or pdl")
        add("--emit-pdl", action="store_true", help="print the rules that need no Python as a PDL module")

    def answer(self, args: Namespace) -> str | None:
        # This is the first step, and the answers of later families list the rules too.
        args.rules = own_rules(args)
        if args.load:
            from mlir_passes.passes.reach import never_firing

            for line in never_firing(args.rules):
                print(f"opt-tool: warning: {line}", file=sys.stderr)
        return _standalone_pdl(SimplifyFlags().options(args) | self.options(args)) if args.emit_pdl else None

    def check(self, args: Namespace) -> None:
        if args.engine == "pdl" and args.bindings in (None, "jaxlib"):
            host_named(IREE)
        if args.pdl and not args.simplify and args.pass_pipeline is None:
            args.simplify, args.only = True, args.only or [rule.name for rule in args.rules]

    def options(self, args: Namespace) -> dict[str, Any]:
        given = {"rules": getattr(args, "rules", None), "engine": args.engine}
        return {name: value for name, value in given.items() if value}


def own_rules(args: Namespace) -> list[Any]:
    rules = []
    for path in dict.fromkeys(args.load):
        from mlir_passes.rewrite.user_rules import load_rules

        rules += load_rules(path)
    for path in dict.fromkeys(args.pdl):
        from mlir_passes.rewrite.pdl.user_patterns import load_pdl

        rules += load_pdl(path)
    return rules


def _standalone_pdl(given: dict[str, Any]) -> str:
    from mlir_passes.passes.selection import chosen_rules
    from mlir_passes.rewrite.pdl.standalone import standalone_module

    options = parse_options(given)
    rules = chosen_rules(options)
    module = standalone_module(rules, options.numerics)
    for rule, reason in module.left_out.items():
        if rule in options.rules or rule.name in (*options.only, *options.enable):
            print(f"opt-tool: warning: {rule.name} is left out: it {reason}", file=sys.stderr)
    if module.left_out:
        count = f"{len(module.left_out)} of {len(rules)} rules are left out"
        print(f"opt-tool: note: {count}; comments at the end of the module say why", file=sys.stderr)
    return module.text

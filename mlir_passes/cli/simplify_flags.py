"""`--simplify` and the flags that choose its rules."""

import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from mlir_passes.cli import values
from mlir_passes.cli.flags import Flags, Job
from mlir_passes.errors import OptionError
from mlir_passes.numerics import Numerics
from mlir_passes.rewrite.options import parse_options

_LEVELS = [str(level) for level in Numerics]
_SETTINGS = ("numerics", "backend", "platform", "fold_limit", "batch_limit", "layout_sensitive")
_RULE_CHOICES = {
    "enable": "also run these rules or groups",
    "disable": "do not run these rules or groups",
    "only": "run no rules or groups but these",
}


class SimplifyFlags(Flags):
    def add_to(self, parser: ArgumentParser) -> None:
        group = parser.add_argument_group("simplification")
        group.add_argument("--simplify", action="store_true", help="run the simplifier; else parse, verify and print")
        add = group.add_mutually_exclusive_group().add_argument
        add("--numerics", type=values.one_of(_LEVELS), metavar="LEVEL", help="exact, rounding (the default) or fast")
        add("--fast-math", dest="numerics", action="store_const", const="fast", help="the same as --numerics=fast")
        add = group.add_argument
        for choice, meaning in _RULE_CHOICES.items():
            add(f"--{choice}", type=values.names, action="extend", metavar="A,B", help=meaning)
        add("--backend", metavar="NAME|FILE", help="make output for xla, iree, coreml, or the back end of a profile")
        add("--platform", metavar="NAME", help="keep only this platform of an export for several, such as cpu or cuda")
        add("--list-rules", action="store_true", help="list the rules by group")
        add(
            "--arg-shape",
            dest="arg_shapes",
            type=values.argument_shape,
            action="append",
            metavar="0=2x128",
            help="fix the sizes of an argument of the entry function; a ? leaves one as it is",
        )
        add("--layout-sensitive", action="store_const", const=True, help="keep the physical layout of every value")
        add("--infer-dim-names", action="store_true", help="propagate dimension names, and report conflicts")
        add("--fold-limit", type=values.at_least(1), metavar="N", help="elements that a folded constant may grow to")
        add("--batch-limit", type=values.at_least(0), metavar="BYTES", help="size of a value made by batching a loop")

    def answer(self, args: Namespace) -> str | None:
        return _rule_table(args.rules) if args.list_rules else None

    def check(self, args: Namespace) -> None:
        if self.options(args) and not (
            args.simplify or args.pass_pipeline or args.compare or args.reduce or args.write_over
        ):
            print("opt-tool: warning: nothing is simplified without --simplify", file=sys.stderr)

    def options(self, args: Namespace) -> dict[str, Any]:
        given = {name: getattr(args, name) for name in (*_SETTINGS, *_RULE_CHOICES)}
        options = {name: value for name, value in given.items() if value is not None}
        for index, shape in args.arg_shapes or ():
            if options.setdefault("arg_shapes", {}).setdefault(index, shape) != shape:
                raise OptionError(f"--arg-shape gives argument {index} two different shapes")
        return options

    def transform(self, job: Job) -> None:
        if job.args.infer_dim_names:
            from mlir_passes.passes.dim_names import infer_dim_names

            infer_dim_names(job.module)
        if job.args.simplify and not job.args.measure:
            from mlir_passes.passes.pipeline import run_pipeline

            run_pipeline(job.module.operation, parse_options(job.options))


def _rule_table(own_rules: list[Any]) -> str:
    from mlir_passes.rules import all_rules

    rules = sorted([*all_rules(), *own_rules], key=lambda rule: rule.group)
    rows = [("GROUP", "RULE", "NUMERICS", "REWRITE")]
    for rule in rules:
        summary = rule.summary if rule.enabled else f"{rule.summary} (off by default)"
        rows.append((rule.group, rule.name, rule.level_text, summary))
    widths = [max(map(len, column)) for column in zip(*rows)]
    return "".join("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in rows)

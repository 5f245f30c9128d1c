"""`--stats`, `--explain` and `--report`, and the progress of a long run."""

import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from mlir_passes.cli.files import output_file
from mlir_passes.cli.flags import Flags, Job
from mlir_passes.errors import OptionError, unknown
from mlir_passes.rewrite.options import parse_options
from mlir_passes.tally import Tally


class ReportFlags(Flags):
    def add_to(self, parser: ArgumentParser) -> None:
        add = parser.add_argument_group("seeing what happened").add_argument
        add("--stats", action="store_true", help="print sizes before and after, the rules that fired, and the time")
        add("--stats-json", metavar="OUT.json", help="write the same figures as JSON")
        add("--explain", action="store_true", help="print each rewrite, and what a looser numerics level would add")
        add("--explain-rule", metavar="NAME", help="print why this rule leaves the remaining ops alone")
        add("--report", metavar="OUT.html", help="write a page with the figures and the IR before and after")

    def check(self, args: Namespace) -> None:
        if (args.stats_json or args.report) and (args.output_dir is not None or args.split_input_file):
            raise OptionError("--stats-json and --report describe one program, so they take one whole file")
        if (_measures(args) or args.explain or args.explain_rule) and not (args.simplify or args.pass_pipeline):
            print("opt-tool: warning: nothing is simplified without --simplify", file=sys.stderr)

    def before(self, job: Job) -> None:
        args = job.args
        self._progress = None
        if args.explain_rule and args.explain_rule not in _rules(job):
            raise OptionError(unknown("rule", args.explain_rule, _rules(job)))
        if _measures(args):
            from mlir_passes.api import size_under

            self._size, job.options["tally"] = size_under(parse_options(job.options), job.module.operation), Tally()
        if args.report:
            from mlir_passes.report.page import snapshot

            self._snapshot = snapshot(job.module)
        if args.explain:
            from mlir_passes.report.explaining import Narrator

            job.options["observer"] = Narrator(job.name, _say)
        elif args.simplify and not args.measure and args.output_dir is None and sys.stderr.isatty():
            from mlir_passes.report.progress import Progress

            self._progress = job.options["observer"] = Progress(job.name)

    def transform(self, job: Job) -> None:
        # This family is the last, so the work is over.
        if self._progress:
            self._progress.close()

    def after(self, job: Job) -> None:
        if job.args.explain or job.args.explain_rule:
            _explain(job)
        if _measures(job.args):
            self._report(job)

    def _report(self, job: Job) -> None:
        from mlir_passes.api import size_under
        from mlir_passes.report.held_back import held_back_gain
        from mlir_passes.report.summary import report_of

        args, root, options = job.args, job.module.operation, parse_options(job.options)
        report = report_of(self._size, size_under(options, root), options.tally)
        if args.stats:
            _say(f"{job.name}\n{report}\n" if args.output_dir is not None else str(report))
            if args.simplify and (gain := held_back_gain(root, options, report.after.estimated_seconds)):
                _say(gain)
        if args.stats_json:
            _write(args.stats_json, report.to_json() + "\n")
        if args.report:
            from mlir_passes.report.page import render, snapshot

            _write(args.report, render(job.name, report, self._snapshot, snapshot(job.module), _rules(job)))


def _measures(args: Namespace) -> bool:
    return bool(args.stats or args.stats_json or args.report)


def _explain(job: Job) -> None:
    from mlir_passes.report.explaining import looser_levels, why_declined

    root, options = job.module.operation, parse_options(job.options)
    lines = list(looser_levels(root, options)) if job.args.explain else []
    if job.args.explain_rule:
        lines += why_declined(root, _rules(job)[job.args.explain_rule], options, job.name)
    for line in lines:
        _say(line)


def _rules(job: Job) -> dict[str, Any]:
    from mlir_passes.rules import all_rules

    return {rule.name: rule for rule in (*all_rules(), *job.options.get("rules", ()))}


def _say(text: str) -> None:
    print(text, file=sys.stderr)


def _write(path: str, text: str) -> None:
    with output_file(path) as file:
        file.write(text.encode(errors="replace"))

"""Checking programs: many at once to find suspects, then each suspect alone for the verdict."""

import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np

import mlir_passes
from mlir_passes.formats.reading import read_module
from mlir_passes.formats.writing import to_text
from mlir_passes.verify import Comparison, Outcome, compare, process
from mlir_passes.verify.inputs import Style, draw
from mlir_passes.verify.protocol import CannotRun, Engine, Function, Sizes
from mlir_passes.verify.tolerance import ResultCheck
from mlir_passes.verify.trials import Difference, Trials
from tools.fuzzing.back_ends import NotRightBefore, harm_on
from tools.fuzzing.program import Program, shared_context

_STYLES = (Style.SIGNED, Style.EDGES, Style.SMALL, Style.FEW_EDGES)
_FINITE_STYLES = (Style.SIGNED, Style.POSITIVE, Style.SMALL)
_SECONDS = 30
# The largest and the least positive values of the floats of 16 bits or more, and their NaNs.
_EXTREME = re.compile(
    r"[eE][-+](3[089]\d?|32\d|4[015])\b|6\.5504\d*e\+04|5\.9604\d*e-08|6\.1035\d*e-05|0x[7F](FC0|E00|FF8)0*\b"
)


class _FewTrials(Trials):
    most_runs = 5


@dataclass(frozen=True)
class Fault:
    kind: str
    """`error`, `unsettled` or `wrong`; or `refused` or `wrong` on a back end."""
    detail: str
    program: Program
    options: dict[str, Any]
    comparison: Comparison | None = None
    back_end: str | None = None


@dataclass
class Checker:
    """Checks that the simplifier ends, raises nothing, leaves valid IR that it would not change, and keeps results."""

    seed: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    fired: Counter[str] = field(default_factory=Counter)
    not_run: dict[str, list[Program]] = field(default_factory=dict)

    def check(self, programs: Sequence[Program], options: dict[str, Any]) -> list[Fault]:
        """The programs must be valid, and either all or none of them have `shapes`."""
        try:
            with np.errstate(all="ignore"):
                suspects = self._screen(programs, options)
        except (mlir_passes.Error, CannotRun):
            if len(programs) > 1:
                half = len(programs) // 2
                return self.check(programs[:half], options) + self.check(programs[half:], options)
            suspects = {0: ()}
        faults = [self._verdict(programs[i], options, inputs) for i, inputs in suspects.items()]
        return [fault for fault in faults if fault]

    def check_on(self, back_end: str, programs: Sequence[Program], options: dict[str, Any]) -> list[Fault]:
        """Each program is compiled alone, since one that the back end refuses would hide the rest."""
        faults = []
        for program in programs:
            try:
                fired = mlir_passes.simplify(read_module(program.text, context=shared_context()), **options).fired
            except mlir_passes.InputError:
                self.counts["refused by the profile"] += 1
                continue
            self.fired.update(fired)
            found = examine_on(back_end, program, options) if fired else "unchanged"
            self.counts[found if isinstance(found, str) else "faulty"] += 1
            faults += [found] if isinstance(found, Fault) else []
        return faults

    def _verdict(self, program: Program, options: dict[str, Any], inputs: Sequence[np.ndarray]) -> Fault | None:
        found = examine(program, options, inputs)
        if isinstance(found, Fault) and found.kind == "error" and program.alone and "?" in program.text:
            # A variation may contradict its own sizes, and then nothing is promised.
            defined = compare(program.text, program.text)
            found = found if defined else defined
        if isinstance(found, Fault):
            self.counts["faulty"] += 1
            return found
        # Results that were all NaN were still run and found equal.
        ran = found or "only NaN" in found.detail
        self.counts["compared" if ran else "not run"] += 1
        if not ran:
            self.not_run.setdefault(found.detail[:120], []).append(program)
        return None

    def _screen(self, programs: Sequence[Program], options: dict[str, Any]) -> dict[int, Sequence[np.ndarray]]:
        """The suspects by position, each with the inputs that tell against it."""
        text = "".join(
            re.sub(r"(?<!custom_call )@(\w+)", rf"@p{i}_\1", program.text) for i, program in enumerate(programs)
        )
        module = read_module(text, context=shared_context())
        signatures = [op.attributes["function_type"].value for op in module.body if _name(op).endswith("_main")]
        before = _by_program(module)
        fired = mlir_passes.simplify(module, **options).fired
        after = _by_program(module)
        suspects: dict[int, Sequence[np.ndarray]] = {}
        if _must_settle(options):
            mlir_passes.simplify(module, **options)
            suspects = {i: () for i, text in _by_program(module).items() if text != after.get(i)}
        changed = [i for i in before if before[i] != after[i] and i not in suspects]
        suspects |= {i: () for i in changed if not _runs_in_batch(programs[i], signatures[i])}
        if batch := {i: signatures[i] for i in changed if i not in suspects}:
            functions = [_calling_all(texts, batch) for texts in (before, after)]
            suspects |= self._differing(functions, batch, programs, options.get("numerics", "rounding"))
        self.fired.update(fired)
        self.counts["compared"] += len(set(changed) - suspects.keys())
        self.counts["unchanged"] += len(before.keys() - changed - suspects.keys())
        return suspects

    def _differing(
        self, functions: list[Function], signatures: dict[int, Any], programs: Sequence[Program], numerics: str
    ) -> dict[int, Sequence[np.ndarray]]:
        rng = np.random.default_rng(self.seed)
        described = process.call("describe", functions[0], timeout=_SECONDS)
        runs = len(programs[0].shapes)
        found: dict[int, Sequence[np.ndarray]] = {}
        for run, style in enumerate(islice(_FINITE_STYLES if numerics == "fast" else _STYLES, runs or None)):
            shapes = [port.shape for port in described.arguments]
            if runs:
                shapes = [shape for i in signatures for shape in programs[i].shapes[run]]
            arrays = [
                draw(rng, s, port.dtype, style, described.literals) for s, port in zip(shapes, described.arguments)
            ]
            request = (Sizes(tuple(shapes)), Engine.INTERPRETER, None, arrays)
            results = zip(*(process.call("run", function, *request, timeout=_SECONDS) for function in functions))
            arguments = iter(arrays)
            for i, signature in signatures.items():
                inputs = list(islice(arguments, len(signature.inputs)))
                if sum(_differs(want, got, numerics) for want, got in islice(results, len(signature.results))):
                    # A later run takes the place of an earlier one at random, so that no style hides the others.
                    found[i] = found[i] if i in found and rng.random() < 0.5 else inputs
        return found


def examine(program: Program, options: dict[str, Any], inputs: Sequence[np.ndarray] = ()) -> Fault | Comparison:
    try:
        with warnings.catch_warnings(record=True, action="always") as caught:
            output = mlir_passes.simplify_text(program.text, **options)
        module = read_module(output)
        fired = mlir_passes.simplify(module, **options).fired
    except mlir_passes.Error as error:
        if "backend" in options and isinstance(error, mlir_passes.InputError):
            return Comparison(Outcome.NOT_RUN, "main", "the profile refuses it")
        return Fault("error", str(error), program, options)
    if to_text(module) != output and _must_settle(options):
        return Fault("unsettled", f"a second run changes more, by {', '.join(fired) or 'no rule'}", program, options)
    if any("stands in for it" in str(warning.message) for warning in caught):
        return Comparison(Outcome.NOT_RUN, "main", "the profile narrows its types, which changes results")
    if program.shapes and not inputs:
        ports = process.call("describe", Function(program.text, "main"), timeout=_SECONDS).arguments
        rng = np.random.default_rng(0)
        inputs = [draw(rng, shape, port.dtype, Style.SIGNED, ()) for shape, port in zip(program.shapes[0], ports)]
    numerics = options.get("numerics", "rounding")
    if not inputs:
        with suppress(CannotRun, Difference), np.errstate(all="ignore"):
            return _FewTrials(Function(program.text, "main"), Function(output, "main"), numerics, 0, _SECONDS).run(None)
    found = compare(program.text, output, numerics=numerics, inputs=inputs or None)
    if found.outcome is Outcome.DIFFER and numerics == "fast" and _EXTREME.search(to_text(read_module(program.text))):
        return Comparison(Outcome.NOT_RUN, "main", "it has extreme constants, for which `fast` promises nothing")
    return Fault("wrong", str(found), program, options, found) if found.outcome is Outcome.DIFFER else found


def examine_on(back_end: str, program: Program, options: dict[str, Any]) -> Fault | str:
    """The fault, or else what became of the program."""
    try:
        with np.errstate(all="ignore"):
            harm = harm_on(back_end, program.text, options)
    except NotRightBefore:
        return f"not right on {back_end} before"
    except (CannotRun, mlir_passes.InputError):
        return "not run"
    if harm is None:
        return f"right on {back_end}"
    kind, _, detail = harm.partition(": ")
    return Fault(kind, f"on {back_end}, {detail}", program, options, back_end=back_end)


def _must_settle(options: dict[str, Any]) -> bool:
    """Only tidying follows the last legalization, so a second run may find more in its output."""
    return "backend" not in options


def _differs(want: np.ndarray, got: np.ndarray, numerics: str) -> bool:
    if want.shape != got.shape:
        return True
    return want.tobytes() != got.tobytes() and bool(ResultCheck(want, got, numerics).suspect.any())


def _name(function: Any) -> str:
    return function.attributes["sym_name"].value


def _by_program(module: Any) -> dict[int, str]:
    texts: dict[int, str] = defaultdict(str)
    for op in module.body:
        text = op.operation.get_asm(use_local_scope=True, assume_verified=True)
        if not (owner := re.match(r"p(\d+)_", _name(op))):
            raise CannotRun("a rule added a function, which several programs may share")
        texts[int(owner[1])] += f"{text}\n"
    return texts


def _runs_in_batch(program: Program, signature: Any) -> bool:
    """In a batch, each argument and result is one array."""
    return not program.alone and bool(signature.results) and not re.search("tuple|!", str(signature))


def _calling_all(texts: dict[int, str], signatures: dict[int, Any]) -> Function:
    parameters, calls, results = [], [], []
    types: list[str] = []
    for i, signature in signatures.items():
        arguments = [f"%a{i}_{k}" for k in range(len(signature.inputs))]
        parameters += [f"{name}: {type_}" for name, type_ in zip(arguments, signature.inputs)]
        calls.append(f"%r{i}:{len(signature.results)} = func.call @p{i}_main({', '.join(arguments)}) : {signature}")
        results += [f"%r{i}#{k}" for k in range(len(signature.results))]
        types += map(str, signature.results)
    head = f"func.func @all({', '.join(parameters)}) -> ({', '.join(types)}) {{"
    return Function(
        "\n".join([*texts.values(), head, *calls, f"return {', '.join(results)} : {', '.join(types)}", "}"]), "all"
    )

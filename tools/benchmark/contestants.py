"""The forms of a program that are timed beside it, and how each is made."""

import hashlib
import json
import time
from pathlib import Path
from typing import Any, NamedTuple

from tools.benchmark.isolation import Failed, in_new_process
from tools.benchmark.programs import Program, source_of, text_of, version_of

ORIGINAL, DEFAULT, FAST, MEASURED, ENZYME = "Original", "Default", "`fast`", "`fast`, measured", "Enzyme-JAX"
WITHOUT, REWRITE, ONNX = "`fast`, without the rule", "Rewrite", "ONNX Runtime"
OURS = (DEFAULT, FAST, MEASURED)
# In the order of the columns.
CONTESTANTS = (WITHOUT, *OURS, ENZYME, ONNX, REWRITE)
_ENZYME_SECONDS = 180


class Contest(NamedTuple):
    back_end: str
    cache: Path
    # For the timing of one program.
    seconds: float
    measure_seconds: float
    disable: tuple[str, ...] = ()


class Form(NamedTuple):
    source: bytes
    # The CPU time that it took to make, if that is a fair figure.
    seconds: float | None = None


def entrants(program: Program, contest: Contest) -> list[str]:
    if program.rule:
        return [WITHOUT, FAST]
    suffix = program.reference and program.reference.suffix
    takes_part = {
        WITHOUT: False,
        MEASURED: contest.measure_seconds > 0,
        ENZYME: version_of("enzyme-ad") is not None,
        ONNX: suffix == ".onnx" and version_of("onnxruntime") is not None,
        REWRITE: suffix == ".mlir",
    }
    return [name for name in CONTESTANTS if takes_part.get(name, True)]


def form_of(name: str, original: bytes, program: Program, arguments: list[Any], contest: Contest) -> Form:
    from tools.benchmark.simplifiers import simplified

    if name == ORIGINAL:
        return Form(original, 0)
    if name == REWRITE:
        assert program.reference
        return Form(source_of(program.reference))
    if name == ENZYME:
        return _from_enzyme(program, contest)
    disabled = [*contest.disable, *([program.rule] if name == WITHOUT else [])]
    options = {"backend": contest.back_end, "disable": disabled, "numerics": "rounding" if name == DEFAULT else "fast"}
    if name == MEASURED:
        return Form(
            simplified(original, **options, measure=True, measure_seconds=contest.measure_seconds, inputs=arguments)
        )
    start = time.process_time()
    return Form(simplified(original, **options), time.process_time() - start)


def prepare_enzyme(program: Program, contest: Contest) -> None:
    """Its output is made and tried in a process of its own, which it may crash, and is kept for later runs."""
    output, note = _enzyme_files(program, contest)
    if not note.exists():
        try:
            outcome = {"seconds": in_new_process(_run_enzyme, program, contest, output, seconds=_ENZYME_SECONDS)}
        except Failed as reason:
            note.write_text(json.dumps({"failure": str(reason)}))
        else:
            note.write_text(json.dumps(outcome))


def _enzyme_files(program: Program, contest: Contest) -> tuple[Path, Path]:
    versions = [contest.back_end, *map(version_of, ("enzyme-ad", "jaxlib", "iree-base-compiler"))]
    key = hashlib.sha256(program.path.read_bytes() + str(versions).encode()).hexdigest()[:16]
    return contest.cache / f"enzyme-{key}.out", contest.cache / f"enzyme-{key}.json"


def _run_enzyme(program: Program, contest: Contest, output: Path) -> float:
    from mlir_passes.formats.reading import read_module
    from tools.benchmark.runners import RUNNERS, arguments_for, use_one_core
    from tools.benchmark.simplifiers import WARM_UP, enzyme_jax, written_like

    use_one_core()
    simplify, text = enzyme_jax("fast"), text_of(program.path)
    simplify(WARM_UP)
    start = time.process_time()
    text = simplify(text)
    seconds = time.process_time() - start
    output.write_bytes(source := written_like(program.path.read_bytes(), read_module(text)))
    RUNNERS[contest.back_end](arguments_for(program)).compile(source).run()
    return seconds


def _from_enzyme(program: Program, contest: Contest) -> Form:
    output, note = _enzyme_files(program, contest)
    outcome = json.loads(note.read_text())
    if "failure" in outcome:
        raise Failed(outcome["failure"])
    return Form(output.read_bytes(), outcome["seconds"])

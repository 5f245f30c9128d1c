"""The files to measure: exports of the built-in suites, or a folder of the user's."""

import hashlib
import pkgutil
import re
import sys
from collections.abc import Callable
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from tools.benchmark import formulas, libraries
from tools.benchmark.calls import Call
from tools.benchmark.isolation import in_new_process

LIBRARIES, PYTORCH, FORMULAS, NETWORKS, IDIOMS = SUITES = ("libraries", "pytorch", "formulas", "networks", "idioms")
_HERE = Path(__file__).parent


class Program(NamedTuple):
    path: Path
    # Its arguments in order. Without them, they are drawn at random.
    inputs: Path | None = None
    # The same computation written for speed, or as an ONNX model.
    reference: Path | None = None
    # The one rule that it is there to show.
    rule: str | None = None


class Model(NamedTuple):
    function: str
    arguments: tuple
    # Whether it has static shapes, and back ends compile it in seconds.
    is_runnable: bool = True


MODELS = {
    "transformer": Model("transformer", (4,)),
    "transformer, symbolic sizes": Model("symbolic_transformer", (4,), is_runnable=False),
    "convnet": Model("convnet", (4,)),
    "convnet, frozen": Model("convnet", (4, True)),
    "LSTM gradient": Model("lstm_gradient", (1,)),
    "training step, 1 layer": Model("training_step", (1,)),
    "training step, 30 layers": Model("training_step", (30,), is_runnable=False),
}
PRETRAINED = {
    "ResNet-50": "resnet",
    "MiniLM-L6 reranker": "reranker",
    "DINOv2 small": "image_features",
    "T5 small encoder": "text_encoder",
}


def in_suite(suite: str, pattern: re.Pattern[str], cache: Path) -> dict[str, Program]:
    """Exports are kept in `cache` for later runs."""
    cache.mkdir(parents=True, exist_ok=True)
    if suite == PYTORCH:
        return {name: _pretrained(function, cache) for name, function in PRETRAINED.items() if pattern.search(name)}
    if suite == NETWORKS:
        return {
            name: Program(_model(name, cache)) for name in filter(pattern.search, MODELS) if MODELS[name].is_runnable
        }
    return in_new_process({LIBRARIES: _libraries, FORMULAS: _formulas, IDIOMS: _idioms}[suite], pattern, cache)


def all_models(pattern: re.Pattern[str], cache: Path) -> dict[str, Program]:
    """With those that no back end is given."""
    cache.mkdir(parents=True, exist_ok=True)
    return {name: Program(_model(name, cache)) for name in filter(pattern.search, MODELS)}


def files_in(folder: Path, pattern: re.Pattern[str]) -> dict[str, Program]:
    paths = [path for path in sorted(folder.iterdir()) if path.suffix in (".mlir", ".mlirbc")]
    inputs = {path: found for path in paths if (found := path.with_suffix(".inputs.npz")).exists()}
    return {path.name: Program(path, inputs.get(path)) for path in paths if pattern.search(path.name)}


def version_of(package: str) -> str | None:
    try:
        return version(package)
    except PackageNotFoundError:
        return None


def _stem(cache: Path, name: str, module: str, *recipe: object) -> Path:
    """Another export of `module` has another name."""
    source = (_HERE / f"{module.replace('.', '/')}.py").read_text()
    return cache / f"{name}-{hashlib.sha256(f'{recipe} {source}'.encode()).hexdigest()[:12]}"


def _model(name: str, cache: Path) -> Path:
    model = MODELS[name]
    path = _stem(cache, model.function, "models", model, version("jax")).with_suffix(".mlir")
    if not path.exists():
        in_new_process(_export_model, model, path)
    return path


def _export_model(model: Model, path: Path) -> None:
    _write(path, getattr(import_module(f"{__package__}.models"), model.function)(*model.arguments).encode())


def _write(path: Path, content: bytes) -> None:
    """An export that is interrupted leaves no file of this name."""
    draft = path.with_suffix(".draft")
    draft.write_bytes(content)
    draft.replace(path)


def _pretrained(function: str, cache: Path) -> Program:
    stem = _stem(cache, function, "pretrained")
    # One release of jaxlib does not read the bytecode of another.
    path = cache / f"{stem.name}-{version('jaxlib')}.mlirbc"
    program, exported = Program(path, stem.with_suffix(".npz"), stem.with_suffix(".onnx")), stem.with_suffix(".mlir")
    if not exported.exists():
        in_new_process(_export_pretrained, function, exported, program)
    if not path.exists():
        in_new_process(_make_legal, exported, path)
    return program


def _export_pretrained(function: str, exported: Path, program: Program) -> None:
    text = import_module(f"{__package__}.pretrained").export(function, program.inputs, program.reference)
    _write(exported, text.encode())


def _make_legal(source: Path, path: Path) -> None:
    """XLA does not read torch-mlir's `dense_resource` weights, nor all of its ops from other dialects."""
    from mlir_passes import simplify
    from mlir_passes.formats.reading import read_module
    from tools.benchmark.simplifiers import bytecode_of

    module = read_module(source.read_bytes())
    simplify(module, backend="xla", only=["legal-dialects", "legal-constants"])
    _write(path, bytecode_of(module))


def _formulas(pattern: re.Pattern[str], cache: Path) -> dict[str, Program]:
    import jax

    found = {}
    for module in pkgutil.iter_modules(formulas.__path__, f"{formulas.__name__}."):
        for key, (formula, rewrite, shapes) in import_module(module.name).PROGRAMS.items():
            if pattern.search(name := key.replace("_", " ")):
                arguments = [jax.ShapeDtypeStruct(shape, "float32") for shape in shapes]
                paths = cache / f"{key}.mlir", cache / f"{key}-rewrite.mlir"
                for function, path in zip((formula, rewrite), paths):
                    path.write_text(jax.jit(function, keep_unused=True).lower(*arguments).as_text())
                found[name] = Program(paths[0], reference=paths[1])
    return found


def _libraries(pattern: re.Pattern[str], cache: Path) -> dict[str, Program]:
    found: dict[str, Program] = {}
    for module in pkgutil.iter_modules(libraries.__path__, "libraries."):
        try:
            found |= _calls_in(module.name, pattern, cache, [version_of(name) for name in libraries.PACKAGES])
        except ImportError as error:
            # A library may be missing, or lag behind the newest JAX.
            print(f"{module.name} is left out: {error}", file=sys.stderr)
    return dict(sorted(found.items(), key=lambda item: item[0].lower()))


def _idioms(pattern: re.Pattern[str], cache: Path) -> dict[str, Program]:
    found = _calls_in("idioms", pattern, cache)
    return {name.split(": ")[0]: program._replace(rule=name.split(": ")[1]) for name, program in found.items()}


def _calls_in(module: str, pattern: re.Pattern[str], cache: Path, *recipe: object) -> dict[str, Program]:
    import jax

    found = {}
    for name, make in import_module(f"{__package__}.{module}").PROGRAMS.items():
        if pattern.search(name):
            stem = _stem(cache, make.__name__, module, jax.__version__, *recipe)
            found[name] = Program(stem.with_suffix(".mlir"), stem.with_suffix(".npz"))
            if not found[name].path.exists():
                text, arguments = lowered(make)
                np.savez(stem.with_suffix(".npz"), *arguments)
                _write(found[name].path, text.encode())
    return found


def lowered(make: Callable[[], Call]) -> tuple[str, list[Any]]:
    """The text of a call, and its arguments in order."""
    import jax

    # A program in double precision turns on the first. From 0.12, the second makes arguments of a library's constants.
    settings = {"jax_enable_x64": False, "jax_embedded_constants_max_bytes": 2**30}
    before = {name: value for name, value in jax.config.values.items() if name in settings}
    try:
        for name in before:
            jax.config.update(name, settings[name])
        function, arguments = make()
        text = jax.jit(function, keep_unused=True).lower(*arguments).as_text()
        return text, [np.asarray(leaf) for leaf in jax.tree.leaves(arguments)]
    finally:
        for name, value in before.items():
            jax.config.update(name, value)


def source_of(path: Path) -> bytes:
    """The program with CHLO expanded, since some tools must expand it and should not be charged for the ops.

    Bytecode stays bytecode, or else a model's time would be that of printing its weights.
    """
    from mlir_passes.bindings.host import host_of
    from mlir_passes.formats.reading import read_module
    from tools.benchmark.simplifiers import written_like

    module = read_module(source := path.read_bytes(), f"<{path.name}>")
    if b"chlo" in source:
        host_of(module).run_passes(module.operation, "func.func(chlo-legalize-to-stablehlo)")
    return written_like(source, module)


def text_of(path: Path) -> str:
    from mlir_passes.formats.reading import read_module
    from mlir_passes.formats.writing import to_text

    return to_text(read_module(source_of(path)))

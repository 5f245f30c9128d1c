"""The files to measure: exports of the models, or a folder of the user's."""

import hashlib
import pkgutil
import re
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from tools.benchmark import formulas
from tools.benchmark.isolation import in_new_process


class Program(NamedTuple):
    path: Path
    # The same computation as an expert would write it.
    rewrite: Path | None = None


class Model(NamedTuple):
    function: str
    arguments: tuple
    # Whether it has static shapes, and back ends compile it in seconds.
    is_runnable: bool = True
    module: str = "models"


MODELS = {
    "transformer": Model("transformer", (4,)),
    "transformer, symbolic sizes": Model("symbolic_transformer", (4,), is_runnable=False),
    "convnet": Model("convnet", (4,)),
    "convnet, frozen": Model("convnet", (4, True)),
    "LSTM gradient": Model("lstm_gradient", (1,)),
    "training step, 1 layer": Model("training_step", (1,)),
    "training step, 30 layers": Model("training_step", (30,), is_runnable=False),
    "training step, 300 layers": Model("training_step", (300,), is_runnable=False),
    "ResNet-18, pretrained": Model("resnet18", (), module="pretrained"),
}


def built_in(pattern: re.Pattern[str], cache: Path, to_run: bool) -> dict[str, Program]:
    """The models. For a back end, also the formulas, and none that it would take long to compile."""
    cache.mkdir(parents=True, exist_ok=True)
    found = in_new_process(_export_formulas, pattern, cache) if to_run else {}
    for name, model in MODELS.items():
        if pattern.search(name) and (model.is_runnable if to_run else model.module == "models"):
            found[name] = Program(exported(name, cache))
    return found


def exported(name: str, cache: Path) -> Path:
    """The model's file. It is kept for later runs, since JAX takes long to trace the largest."""
    model = MODELS[name]
    recipe = f"{model} {version('jax')} {Path(__file__).with_name(f'{model.module}.py').read_text()}"
    path = cache / f"{model.function}-{hashlib.sha256(recipe.encode()).hexdigest()[:12]}.mlir"
    if not path.exists():
        in_new_process(_export, model, path)
    return path


def _export(model: Model, path: Path) -> None:
    draft = path.with_suffix(".draft")
    draft.write_text(getattr(import_module(f"{__package__}.{model.module}"), model.function)(*model.arguments))
    draft.replace(path)


def _export_formulas(pattern: re.Pattern[str], cache: Path) -> dict[str, Program]:
    import jax

    found = {}
    for module in pkgutil.iter_modules(formulas.__path__, f"{formulas.__name__}."):
        for key, (formula, rewrite, shapes) in import_module(module.name).PROGRAMS.items():
            if pattern.search(name := key.replace("_", " ")):
                arguments = [jax.ShapeDtypeStruct(shape, "float32") for shape in shapes]
                paths = cache / f"{key}.mlir", cache / f"{key}-rewrite.mlir"
                for function, path in zip((formula, rewrite), paths):
                    path.write_text(jax.jit(function, keep_unused=True).lower(*arguments).as_text())
                found[name] = Program(*paths)
    return found


def files_in(folder: Path, pattern: re.Pattern[str]) -> dict[str, Program]:
    paths = [path for path in sorted(folder.iterdir()) if path.suffix in (".mlir", ".mlirbc")]
    return {path.name: Program(path) for path in paths if pattern.search(path.name)}


def text_of(path: Path) -> str:
    """The program with CHLO expanded. Some tools must expand it, and should not be charged for the ops."""
    from mlir_passes.bindings.host import host_of
    from mlir_passes.formats.reading import read_module
    from mlir_passes.formats.writing import to_text

    module = read_module(path.read_bytes(), f"<{path.name}>")
    if "chlo." not in (text := to_text(module)):
        return text
    host_of(module).run_passes(module.operation, "func.func(chlo-legalize-to-stablehlo)")
    return to_text(module)

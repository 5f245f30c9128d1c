"""The files to measure: exports of the models, or a folder of the user's."""

import hashlib
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from tools.benchmark.isolation import in_new_process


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
    "training step, 300 layers": Model("training_step", (300,), is_runnable=False),
}


def exported(name: str, cache: Path) -> Path:
    """The model's file. It is kept for later runs, since JAX takes long to trace the largest."""
    recipe = f"{MODELS[name]} {version('jax')} {Path(__file__).with_name('models.py').read_text()}"
    path = cache / f"{MODELS[name].function}-{hashlib.sha256(recipe.encode()).hexdigest()[:12]}.mlir"
    if not path.exists():
        in_new_process(_export, MODELS[name], path)
    return path


def _export(model: Model, path: Path) -> None:
    from tools.benchmark import models

    draft = path.with_suffix(".draft")
    draft.write_text(getattr(models, model.function)(*model.arguments))
    draft.replace(path)


def files_in(folder: Path) -> dict[str, Path]:
    return {path.name: path for path in sorted(folder.iterdir()) if path.suffix in (".mlir", ".mlirbc")}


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

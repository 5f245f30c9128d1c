"""What the command costs beyond its floor: on a small file, and on one that is mostly weights."""

from pathlib import Path
from statistics import median

from tools.benchmark import tables
from tools.benchmark.isolation import cost_of_python, in_new_process

_EXAMPLES = Path(__file__).parents[2] / "examples"
_SIDE = 1024
_LAYER_BYTES = 4 * _SIDE * _SIDE


def report_start_up(scratch: Path, runs: int) -> None:
    commands = {"`import jaxlib.mlir.ir`": ["-c", "import jaxlib.mlir.ir"]}
    for flags, name in (([], "bias"), (["--simplify"], "bias"), (["--simplify"], "transformer")):
        label = " ".join(["`opt-tool", *flags, f"examples/{name}.mlir`"])
        commands[label] = ["-m", "mlir_passes", *flags, f"{_EXAMPLES / name}.mlir"]
    rounds = [[cost_of_python(scratch, *words).seconds for words in commands.values()] for _ in range(1 + runs)]
    times = [median(column) for column in zip(*rounds[1:])]
    tables.heading("Start-up", "Command", "Time", "Ratio")
    for label, seconds in zip(commands, times):
        tables.row(label, tables.duration(seconds), f"{seconds / times[0]:.2f}")


def report_weights(scratch: Path, size: int, numerics: str, runs: int) -> None:
    layers = max(1, size // _LAYER_BYTES)
    title = f"{tables.memory(layers * _LAYER_BYTES)} of weights"
    tables.heading(title, "Stored as", "Time to copy", "Time to simplify", "Memory to copy", "Memory to simplify")
    source = scratch / "weights.mlirbc"
    # The output is discarded, since writing it would mostly measure the disk.
    copy = ["-m", "mlir_passes", source, "--emit-bytecode"]
    cost_of_python(scratch, "-m", "mlir_passes", "--simplify", _EXAMPLES / "bias.mlir")
    for kind in ("dense", "dense_resource"):
        in_new_process(_write_network, source, layers, kind)
        pairs = [
            (cost_of_python(scratch, *copy), cost_of_python(scratch, *copy, "--simplify", f"--numerics={numerics}"))
            for _ in range(runs)
        ]
        times = [tables.duration(median(cost.seconds for cost in costs)) for costs in zip(*pairs)]
        peaks = [tables.memory(max(cost.peak_bytes for cost in costs)) for costs in zip(*pairs)]
        tables.row(f"`{kind}`", *times, *peaks)


def _write_network(path: Path, layers: int, kind: str) -> None:
    """Dense layers, each with an op to remove and a matrix that no rule changes."""
    import numpy as np

    from mlir_passes.bindings.host import host_named
    from mlir_passes.formats.reading import read_module
    from mlir_passes.formats.writing import write_bytecode
    from tools.benchmark.writing import Function

    f = Function()
    x = f.argument(8, _SIDE)
    axes = "dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>"
    for _ in range(layers):
        product = f.op("dot_general", x, f.constant(0.0, _SIDE, _SIDE), shape=x.shape, fields=axes)
        x = f.op("tanh", f.op("multiply", product, f.constant(1.0, *x.shape)))
    module, ir, random = read_module(f.returning(x)), host_named().ir, np.random.default_rng(0)
    products = [op for op in module.body.operations[0].regions[0].blocks[0] if op.name == "stablehlo.dot_general"]
    for index, op in enumerate(products):
        matrix, data = op.operands[1], random.random((_SIDE, _SIDE), np.float32)
        matrix.owner.attributes["value"] = (
            ir.DenseElementsAttr.get(data, context=module.context)
            if kind == "dense"
            else ir.DenseResourceElementsAttr.get_from_buffer(data, f"w{index}", matrix.type, context=module.context)
        )
    with path.open("wb") as file:
        write_bytecode(module, file)

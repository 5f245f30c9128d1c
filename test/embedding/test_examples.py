import runpy
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples" / "embedding"


def test_iree_pipeline(capsys):
    runpy.run_path(str(EXAMPLES / "iree_pipeline.py"))
    output = capsys.readouterr().out
    assert "math.tanh" in output and output.count("linalg.generic") == 1 and "stablehlo." not in output


def test_jax_export(capsys):
    runpy.run_path(str(EXAMPLES / "jax_export.py"))
    assert capsys.readouterr().out == "[[2.0, 2.0, 2.0], [2.0, 2.0, 2.0]]\n"

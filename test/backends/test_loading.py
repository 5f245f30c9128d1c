"""Reading profiles: what `extends` keeps, and the message for each kind of mistake."""

import re

import pytest

from mlir_passes.backends.loading import BUILT_IN, load_profile
from mlir_passes.backends.profile import Fused
from mlir_passes.errors import OptionError

BASE = """version = 1
[lacks]
ops = ["stablehlo.fft", "shape.*"]
custom_calls = ["*"]
forms = ["resource-constant"]
elements = ["f64", "i64"]
[takes]
ops = ["shape.shape_of"]
max_rank = 4
[patterns]
softmax = "jax"
silu = "jax"
[cost]
kernel = 1e-6
[rules]
disable = ["add-zero", "mul-one"]
"""

CHILD = """version = 1
extends = "base.toml"
[takes]
ops = ["stablehlo.fft"]
custom_calls = ["acme.*"]
elements = ["i64"]
[patterns]
softmax = { composite = "acme.softmax" }
silu = false
[composites]
inline = ["aten.*"]
[cost]
trip = 0
[rules]
enable = ["add-zero"]
"""


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_built_in_profiles_load(name):
    assert load_profile(name).name == name


def test_a_profile_amends_the_one_that_it_extends(tmp_path):
    (tmp_path / "base.toml").write_text(BASE)
    (tmp_path / "acme.toml").write_bytes(CHILD.replace("\n", "\r\n").encode("utf-8-sig"))
    profile = load_profile(tmp_path / "acme.toml")
    ops = ("stablehlo.fft", "stablehlo.add", "shape.shape_of", "shape.broadcast")
    assert list(filter(profile.lacks_op, ops)) == ["shape.broadcast"]
    assert list(filter(profile.lacks_custom_call, ("acme.gelu", "lapack_sgetrf"))) == ["lapack_sgetrf"]
    assert [form.name for form in profile.lacking_forms] == ["resource-constant"]
    assert [element.name for element in profile.lacking_elements] == ["f64"]
    assert profile.patterns == {"softmax": Fused("jax", "acme.softmax")}
    assert profile.inlines("aten.gelu") and not profile.inlines("acme.softmax")
    assert (profile.max_rank, profile.figures.kernel, profile.figures.trip) == (4, 1e-6, 0)
    assert (profile.enable, profile.disable) == (("add-zero",), ("mul-one",))


MISTAKES = {
    "": "'version' is missing",
    "version = 2\nnovelty = 1": "'version' must be 1",
    "version = true": "'version' must be 1",
    "version = 1\n[lacks": "not valid TOML",
    "version = 1\n[lack]": "unknown key 'lack'; did you mean 'lacks'?",
    "version = 1\nlacks = 3": "'lacks' must be a table",
    "version = 1\ntakes.max_rnk = 3": "in [takes]: unknown key 'max_rnk'; did you mean 'max_rank'?",
    "version = 1\ntakes.max_rank = '3'": "'takes.max_rank' must be a whole number",
    "version = 1\nlacks.ops = 'stablehlo.fft'": "'lacks.ops' must be a list of strings",
    "version = 1\nlacks.ops = ['fft']": "'stablehlo.fft'",
    "version = 1\nlacks.forms = ['resource-constants']": "unknown form 'resource-constants'",
    "version = 1\nlacks.elements = ['float64']": "unknown element type 'float64'",
    "version = 1\nlacks.elements = ['f64']\ntakes.elements = ['f64']": "'f64' is in both",
    "version = 1\npatterns.sofmax = 'jax'": "unknown key 'sofmax'",
    "version = 1\npatterns.softmax = 'jacks'": "unknown spelling 'jacks'",
    "version = 1\npatterns.softmax = true": "'patterns.softmax' must be a spelling",
    "version = 1\npatterns.softmax.compost = 'a.b'": "unknown key 'compost'",
    "version = 1\ncost.dot_rate = 0": "'cost.dot_rate' must be a number above 0",
    "version = 1\ncost.kernel = nan": "'cost.kernel' must be a number",
    "version = 1\n[hints]\nstablehlo.fft = 'no'": "in quotes",
    "version = 1\nextends = 'ire'": "did you mean 'iree'?",
    "version = 1\nextends = 'gone.toml'": "gone.toml: it cannot be read",
    "version = 1\nextends = 'acme.toml'": "it extends itself",
    "version = 1 # \xe9": "not UTF-8",
}


@pytest.mark.parametrize(("text", "message"), MISTAKES.items())
def test_a_mistake_is_named(text, message, tmp_path):
    (tmp_path / "acme.toml").write_bytes(text.encode("latin-1"))
    with pytest.raises(OptionError, match=f"acme.toml: .*{re.escape(message)}"):
        load_profile(tmp_path / "acme.toml")

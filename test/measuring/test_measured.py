"""`--measure` and `measure=True`, on the back ends themselves."""

import json
from pathlib import Path

import numpy as np
import pytest
from programs import function

import mlir_passes
from mlir_passes.cli import main
from mlir_passes.formats.reading import read_module
from mlir_passes.formats.writing import to_text

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

CHAIN = """func.func @main(%a: tensor<64x64xf32>, %b: tensor<64x64xf32>, %v: tensor<64xf32>)
    -> (tensor<64x64xf32>, tensor<64xf32>) {
  %s = stablehlo.sine %a : tensor<64x64xf32>
  %p = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0]
    : (tensor<64x64xf32>, tensor<64x64xf32>) -> tensor<64x64xf32>
  %q = stablehlo.dot_general %p, %v, contracting_dims = [1] x [0]
    : (tensor<64x64xf32>, tensor<64xf32>) -> tensor<64xf32>
  return %s, %q : tensor<64x64xf32>, tensor<64xf32>
}"""
OWN_RULE = '''
from mlir_passes.authoring import rule
from mlir_passes.authoring.ops import Cosine, Sine


@rule("own")
def own(op: Sine, b):
    """sine(x) -> something else"""
    x = op.operands[0]
    sine = b.elementwise(Cosine, b.add(x, b.splat(-1.5707964, x.type)))
    return {}
'''
WASTE = "b.add(sine, b.multiply(b.dot_general(x, x, ((), (), (1,), (0,)), x.element), b.splat(1e-30, x.type)))"
LOGARITHM = function("%x: T", "T", "%y = stablehlo.log %x : T\nreturn %y : T")
WITH_CALL = function(
    "%x: T",
    "T",
    """%m = stablehlo.negate %x : T
    %n = stablehlo.negate %m : T
    %y = stablehlo.custom_call @acme(%n) ATTRIBUTES : (T) -> T
    return %y : T""",
)


def measured(text=CHAIN, **options):
    module = read_module(text)
    report = mlir_passes.simplify(
        module, **{"backend": "xla", "platform": "cpu", "numerics": "fast", "measure": True, **options}
    )
    return to_text(module), report


@pytest.fixture
def own_rule(tmp_path):
    def load(replacement):
        (path := tmp_path / "own.py").write_text(OWN_RULE.format(replacement))
        return mlir_passes.load_rules(path)

    return load


def test_a_slow_rule_is_left_out_and_the_other_gains_stay(races, own_rule):
    text, report = measured(rules=own_rule(WASTE))
    assert "sine" in text and "own" not in report.fired and report.after.flops < 64**3
    assert report.measured.kept == "without own"


def test_a_wrong_rule_is_left_out_and_named(races, own_rule):
    with pytest.warns(UserWarning, match="rule own is left out, since with it the program gives other results"):
        text, report = measured(rules=own_rule("b.negate(sine)"))
    assert "stablehlo.sine" in text and report.fired["plan-contraction"]


def test_a_form_that_needs_too_much_memory_is_dropped(races, own_rule):
    text = LOGARITHM.replace("log", "sine").replace("<4", "<64x64")
    with pytest.warns(UserWarning, match="rule own .* more memory than the original"):
        assert not measured(text, rules=own_rule(WASTE.replace("(x, x,", "(x, sine,")), batch_limit=1024)[1].fired


def test_a_crash_costs_only_the_form_that_caused_it(races, own_rule, one_server, monkeypatch):
    call = one_server.call

    def crashing(service, *arguments, timeout):
        if service == "try-out" and "cosine" in arguments[0].text:
            # The child dies while it answers, as it does when a compiler aborts.
            return call(service, *arguments, timeout=1e-4)
        return call(service, *arguments, timeout=timeout)

    monkeypatch.setattr(one_server, "call", crashing)
    with pytest.warns(UserWarning, match="rule own is left out"):
        _, report = measured(rules=own_rule("sine"))
    assert set(report.fired) == {"plan-contraction"}


def test_the_input_is_kept_as_it_is_if_no_form_is_as_fast(monkeypatch):
    def race(bench, *forms_and_care):
        return [1 if "as-written" in str(form.plan) else 2 for form in forms_and_care[:2]]

    monkeypatch.setattr("mlir_passes.measuring.bench.MachineBench.race", race)
    text, report = measured(only=["plan-contraction"])
    assert text == to_text(read_module(CHAIN)) and not report.fired


def test_a_second_run_times_nothing_unless_something_differs(races):
    first = measured()
    races.clear()
    again = measured()
    assert first[0] == again[0] and not races
    assert again[1].measured.is_cached and again[1].measured.trials == first[1].measured.trials
    assert not measured(numerics="exact")[1].measured.is_cached


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:100],
        lambda text: "[]",
        lambda text: text.replace('"version": 1', '"version": 2'),
        lambda text: text.replace('"plan": []', '"plan": [["as-written", "", "", 0]]'),
    ],
)
def test_an_entry_that_is_damaged_or_foreign_is_replaced(races, cache_folder, damage):
    wanted, _ = measured(measure_seconds=1e-3)
    (entry,) = cache_folder.iterdir()
    entry.write_text(damage(entry.read_text()))
    text, report = measured(measure_seconds=1e-3)
    assert text == wanted and not report.measured.is_cached and measured(measure_seconds=1e-3)[1].measured.is_cached


def test_a_cache_that_cannot_be_written_gets_a_warning(races, cache_folder):
    cache_folder.parents[1].write_text("")
    with pytest.warns(UserWarning, match="cannot be kept for the next run"):
        assert measured(measure_seconds=1e-3)[1].measured.trials


def test_a_factorization_gets_matrices_that_it_takes(races):
    text = function("%x: T", "T", "%y = stablehlo.cholesky %x, lower = true : T\nreturn %y : T").replace("<4", "<9x9")
    assert measured(text)[1].measured.trials and mlir_passes.compare(text, text)


def test_given_inputs_fix_dynamic_sizes(races):
    assert measured(LOGARITHM.replace("<4", "<?"), inputs=[np.ones(5, np.float32)], backend="iree")[1].measured.trials


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        (WITH_CALL.replace("ATTRIBUTES", "{has_side_effect = true}"), {}, "acme has effects"),
        (WITH_CALL.replace("ATTRIBUTES", ""), {}, "acme"),
        (LOGARITHM, {"inputs": [-np.ones(4, np.float32)]}, "NaN or infinite"),
        (LOGARITHM.replace("<4", "<?"), {"backend": "iree"}, "give --inputs or --arg-shape"),
    ],
)
def test_what_cannot_be_timed_is_left_to_the_model(text, options, reason):
    with pytest.warns(UserWarning, match=f"the cost model decided: .*{reason}"):
        simplified, report = measured(text, **options)
    assert "negate" not in simplified and not report.measured.trials


def test_the_command_shows_what_it_tried(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    Path("in.mlir").write_text(CHAIN)
    flags = "--simplify --backend=xla --platform=cpu --measure --measure-seconds=0.1 --stats --stats-json=out.json"
    assert main([*flags.split(), "--report=out.html", "in.mlir"]) == 0
    found = json.loads(Path("out.json").read_text())["measured"]
    assert found["device"] == "xla on cpu" and found["seconds_before"] > 0 and found["trials"][0]["seconds"] > 0
    assert "measured with xla on cpu" in capfd.readouterr().err and "Its rival" in Path("out.html").read_text()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--simplify --measure", "needs a back end"),
        ("--simplify --measure --backend=coreml", "nothing can be timed on coreml"),
        ("--measure --backend=xla", "needs --simplify"),
        ("--simplify --measure-seconds=3", "needs --measure"),
        ("--simplify --measure --backend=xla --measure-seconds=0", "seconds above 0"),
        ("--simplify --measure --backend=xla --inputs=none.npz", "cannot read inputs"),
        ("--simplify --measure --backend=xla --reduce", "does not go with --measure"),
        ("--calibrate --backend=xla", "reads no program"),
    ],
)
def test_a_mistake_is_named(flags, message, tmp_path, capfd):
    (path := tmp_path / "in.mlir").write_text(LOGARITHM)
    assert main([*flags.split(), str(path)]) and message in capfd.readouterr().err


@pytest.mark.parametrize(
    "options", [{"measure": "yes"}, {"measure_seconds": -1}, {"inputs": 3}, {"measure": False, "inputs": []}]
)
def test_a_bad_option_is_refused(options):
    with pytest.raises(mlir_passes.OptionError):
        measured(**options)

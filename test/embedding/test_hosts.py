"""Working in place in the caller's context, whichever bindings made it."""

import gc
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.abc import MetaPathFinder

import pytest
from programs import function, op_counts

import mlir_passes
from mlir_passes.authoring import Builder, rule
from mlir_passes.authoring.ops import Tanh
from mlir_passes.bindings.host import IREE, JAXLIB, host_named, new_context
from mlir_passes.formats.reading import read_module
from mlir_passes.formats.writing import to_text
from tools.rule_files import runs, simplified

BODY = """
  %one = stablehlo.constant dense<1.0> : T
  %0 = stablehlo.multiply %x, %one : T
  %1 = stablehlo.tanh %0 : T
  return %1 : T
"""
PROGRAM = "".join(function("%x: T", "T", BODY, name) for name in ("main", "second", "third"))

every_host = pytest.mark.parametrize("package", [JAXLIB, IREE])
threaded_or_not = pytest.mark.parametrize("threaded", [False, True])


@rule("always-raises")
def always_raises(op: Tanh, b: Builder):
    raise KeyError("missing")


def parsed(package, threaded=False, text=PROGRAM):
    context = new_context(package)
    context.enable_multithreading(threaded)
    return read_module(text, context=context)


def new_manager(package, module, anchor="builtin.module"):
    return host_named(package).passmanager.PassManager(anchor, module.context)


@every_host
@threaded_or_not
def test_the_pass_runs_between_native_ones_and_can_run_again(package, threaded):
    module, seen = parsed(package, threaded), []
    manager = new_manager(package, module)
    manager.add("func.func(cse)")
    manager.add(lambda op, _: seen.append(op_counts(str(op))["multiply"]))
    reports = mlir_passes.add_to(manager, numerics="exact")
    manager.add(lambda op, _: seen.append(op_counts(str(op))["multiply"]))
    manager.add("func.func(cse),symbol-dce")
    manager.run(module.operation)
    manager.run(module.operation)
    assert seen == [3, 0, 0, 0]
    assert [report.fired["mul-one"] for report in reports] == [3, 0]
    assert op_counts(str(module)) == {"tanh": 3}


@every_host
def test_a_manager_for_functions_touches_only_the_one_it_is_given(package):
    module = parsed(package)
    manager = new_manager(package, module, "func.func")
    mlir_passes.add_to(manager)
    manager.run(module.body.operations[1].operation)
    assert [op_counts(str(op))["multiply"] for op in module.body.operations] == [1, 0, 1]


@every_host
def test_a_failure_stops_the_pipeline_with_its_reason(package):
    module, later = parsed(package, threaded=True), []
    manager = new_manager(package, module)
    mlir_passes.add_to(manager, rules=[always_raises])
    manager.add(lambda op, _: later.append(op))
    with pytest.raises(host_named(package).ir.MLIRError, match=r"rule always-raises, on stablehlo\.tanh, raised KeyE"):
        manager.run(module.operation)
    assert not later and module.operation.verify()


@pytest.mark.parametrize("options", [{"numerics": "quick"}, {"disable": ["no-such-rule"]}, {"engine": "ppl"}])
def test_bad_options_are_refused_before_anything_is_added(options):
    manager = new_manager(JAXLIB, parsed(JAXLIB))
    with pytest.raises(mlir_passes.OptionError):
        mlir_passes.add_to(manager, **options)
    assert str(manager) == "builtin.module()"


@every_host
@pytest.mark.parametrize("share_context", [False, True])
def test_several_threads_at_once(package, share_context):
    steps = "".join(
        f"%m{i} = stablehlo.multiply %t{i}, %one : T\n%t{i + 1} = stablehlo.tanh %m{i} : T\n" for i in range(150)
    )
    text = function("%t0: T", "T", f"%one = stablehlo.constant dense<1.0> : T\n{steps}return %t150 : T")
    modules = [parsed(package, threaded=True, text=text)]
    modules += [
        read_module(text, context=modules[0].context) if share_context else parsed(package, True, text)
        for _ in range(3)
    ]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            reports = list(pool.map(mlir_passes.simplify, modules))
    finally:
        sys.setswitchinterval(interval)
    assert [report.fired["mul-one"] for report in reports] == [150] * 4
    assert {to_text(module) for module in modules} == {mlir_passes.simplify_text(text)}
    assert gc.isenabled()


def test_iree_does_not_search_for_a_dialect_module_at_each_op(monkeypatch):
    module, searched = parsed(IREE), []

    class Spy(MetaPathFinder):
        def find_spec(self, name, path, target=None):
            searched.append(name)

    monkeypatch.setattr(sys, "meta_path", [Spy(), *sys.meta_path])
    mlir_passes.simplify(module)
    assert "iree.compiler.dialects.stablehlo" not in [*searched, *sys.modules]


@pytest.fixture(scope="module")
def iree_context():
    return new_context(IREE)


@pytest.mark.parametrize("run", [run for run in runs() if not run.needs_jaxlib], ids=str)
def test_rule_files_give_the_same_program_under_iree(run, iree_context):
    module = read_module(run.text, context=iree_context)
    report = mlir_passes.simplify(module, **run.options)
    output, fired = simplified(run)
    # The two builds of MLIR may print one program differently.
    assert to_text(read_module(to_text(module))) == to_text(read_module(output))
    assert report.fired == fired

"""`--calibrate`."""

from dataclasses import replace

import pytest

from mlir_passes.analysis.cost.figures import ACCELERATOR
from mlir_passes.backends.loading import load_profile
from mlir_passes.backends.profile import TUNINGS
from mlir_passes.cli import main
from mlir_passes.formats.reading import read_module
from mlir_passes.measuring import calibration
from mlir_passes.measuring.probes import idle, loop, probes_at
from mlir_passes.measuring.setting import Device
from mlir_passes.passes.one_kernel import ONE_KERNEL
from mlir_passes.passes.selection import chosen_rules, is_switched_on
from mlir_passes.rewrite.options import parse_options


@pytest.mark.parametrize("scale", [1, 256])
def test_each_probe_is_a_valid_program(scale):
    for probe in (*probes_at(scale), idle(), loop("", 4, 8), loop("", 4, 8, kernels=3)):
        assert read_module(probe.text).operation.verify()


def test_the_profile_holds_the_figures_of_a_machine_that_is_known(tmp_path, monkeypatch):
    def seconds(stopwatch, probe):
        if probe.figure == "dot_rate":
            return probe.amount / 3e12
        if probe.figure == "fourier_step":
            raise calibration.CannotRun("no such op")
        return 1e-3 if probe.figure else 1e-6

    monkeypatch.setattr(calibration._Stopwatch, "_seconds", seconds)
    path = tmp_path / "mine.toml"
    assert main(["--calibrate", "--backend=xla", "--platform=cpu", "-o", str(path)]) == 0
    mine, xla = load_profile(path), load_profile("xla")
    assert mine.figures.dot_rate == 3e12 and mine.figures.fourier_step == xla.figures.fourier_step
    assert mine.enable == xla.enable and "fourier_step was not measured: no such op" in path.read_text()


def test_a_profile_for_another_device_has_nothing_of_the_cpu_s_tuning(tmp_path):
    text = calibration.profile_text(load_profile("xla"), Device("cuda", 0, "Acme 9"), {"dot_rate": 4e14}, {})
    (path := tmp_path / "mine.toml").write_text(text)
    options = parse_options({"backend": path})
    assert (options.backend.platform, options.backend.figures) == ("cuda", replace(ACCELERATOR, dot_rate=4e14))
    assert not [rule.name for rule in chosen_rules(options) if rule.group.startswith(TUNINGS)]
    assert not is_switched_on(ONE_KERNEL, options)

"""Gaussian processes, with tinygp."""

from typing import Any

import jax
import numpy as np
import tinygp

from tools.benchmark.calls import Call, normal, uniform


def prediction() -> Call:
    jax.config.update("jax_enable_x64", True)

    def predict(length: Any, places: Any, values: Any, wanted: Any) -> Any:
        kernel = tinygp.kernels.Matern52(length, tinygp.kernels.L2Distance())
        process = tinygp.GaussianProcess(kernel, places, diag=0.01)
        return process.predict(values, wanted, return_var=True)

    places = uniform(250, 2).astype(float)
    return predict, (np.float64(0.3), places, np.sin(5 * places).sum(1), uniform(300, 2).astype(float))


def light_curve() -> Call:
    """The likelihood of a damped oscillator, in linear time."""
    jax.config.update("jax_enable_x64", True)

    def likelihood(frequency: Any, quality: Any, times: Any, values: Any) -> Any:
        kernel = tinygp.kernels.quasisep.SHO(frequency, quality) + tinygp.kernels.quasisep.Exp(5.0)
        return tinygp.GaussianProcess(kernel, times, diag=0.05, assume_sorted=True).log_probability(values)

    times = np.sort(uniform(4000, high=400).astype(float))
    return likelihood, (np.float64(1.3), np.float64(4), times, np.sin(1.3 * times) + normal(4000, scale=0.2))


PROGRAMS = {"tinygp: prediction": prediction, "tinygp: light curve": light_curve}

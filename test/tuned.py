"""JAX functions as a back end's profile rewrites them, and what they give on that back end before and after."""

from functools import cache

import jax
import numpy as np

import mlir_passes
from mlir_passes.formats.reading import read_module
from mlir_passes.formats.writing import to_text
from mlir_passes.passes.one_kernel import ONE_KERNEL
from mlir_passes.passes.pipeline import run_pipeline
from mlir_passes.rewrite.observer import Observer
from mlir_passes.rewrite.options import parse_options
from mlir_passes.rewrite.phases import FUSE, SPREAD, STORE
from mlir_passes.rules import all_rules
from mlir_passes.verify import process
from mlir_passes.verify.protocol import Function, Sizes
from tools.fuzzing.back_ends import ENGINES

# These leave ops for the back end that a second run would tidy.
LAST_STEPS = [ONE_KERNEL, *(rule.name for rule in all_rules() if rule.phase in (FUSE, SPREAD, STORE))]


@cache
def normal(*shape, dtype=np.float32):
    array = np.random.default_rng(shape).normal(size=shape).astype(dtype)
    array.flags.writeable = False
    return array


def with_elements(array, places, values):
    changed = array.copy()
    changed.flat[places] = values
    return changed


class Tuned(Observer):
    def __init__(self, function, *arrays, backend="xla", numerics="fast", devices=1, **options):
        self.arrays, self.rules, self.reasons = arrays, [], {}
        with jax.enable_x64(any(array.dtype.name in ("float64", "int64", "uint64", "complex128") for array in arrays)):
            text = jax.jit(function, keep_unused=True).lower(*arrays).as_text()
        self.before = text.replace("num_partitions = 1", f"num_partitions = {devices}")
        module, self.options = read_module(self.before), {"backend": backend, "numerics": numerics, **options}
        run_pipeline(module.operation, parse_options({**self.options, "observer": self}))
        self.after = to_text(module)

    def fired(self, rule, op):
        self.rules.append(rule.name)

    def declined(self, rule, op, reason):
        self.reasons.setdefault(rule.name, []).append(reason)

    def declines(self, rule, reason):
        return rule not in self.rules and any(reason in each for each in self.reasons.get(rule, ()))

    def is_settled(self):
        options = {**self.options, "disable": LAST_STEPS}
        once = mlir_passes.simplify_text(self.before, **options)
        return mlir_passes.simplify_text(once, **options) == once

    def results(self, *arrays):
        """Each result of the original on XLA, with that of the output on its back end."""
        engine, arrays = "iree" if self.options["backend"] == "iree" else "xla", arrays or self.arrays
        return zip(self.run(self.before, "xla", arrays), self.run(self.after, engine, arrays), strict=True)

    @staticmethod
    def run(text, engine, arrays):
        sizes = Sizes(tuple(array.shape for array in arrays))
        return process.call("run", Function(text, "main"), sizes, ENGINES[engine], None, list(arrays), timeout=120)

    def assert_same_bits(self, *arrays):
        for wanted, found in self.results(*arrays):
            np.testing.assert_array_equal(*(np.frombuffer(x.tobytes(), f"u{x.itemsize}") for x in (found, wanted)))

    def assert_close(self, *arrays, share=1e-5):
        """To this share of the largest number, and with the same infinities and NaNs."""
        for wanted, found in self.results(*arrays):
            largest = np.abs(wanted[np.isfinite(wanted)]).max(initial=0)
            np.testing.assert_allclose(found, wanted, rtol=0, atol=share * largest)

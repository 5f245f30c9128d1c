from itertools import product

import numpy as np

from mlir_passes.planning.repeated_windows import phases_of


def padded(x, low, high):
    return np.pad(x, 20)[20 - low : 20 + len(x) + high]


def test_the_phases_interleave_to_the_convolution_of_the_repeats():
    x = np.array([3, -5, 7, 11, -13])
    for times, window, low, high in product((1, 2, 3), (1, 2, 3, 5), (-1, 0, 1, 4), (0, 1, 3)):
        kernel, source = 10 ** np.arange(window), padded(np.repeat(x, times), low, high)
        if len(source) >= window:
            wanted = np.correlate(source, kernel)
            plan = phases_of(len(x), times, window, low, len(wanted))
            phases = [np.correlate(padded(x, *plan.padding), kernel @ plan.merging[..., p]) for p in range(times)]
            assert len(phases[0]) == plan.places
            np.testing.assert_array_equal(np.stack(phases, 1).ravel()[plan.skipped :][: len(wanted)], wanted)

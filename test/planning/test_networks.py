"""A network that sorts every row of zeros and ones sorts every row."""

from itertools import product

import numpy as np
import pytest

from mlir_passes.planning.networks import steps_for


@pytest.mark.parametrize("length", range(1, 14))
def test_each_place_gets_its_value(length):
    rows = np.array(list(product((0, 1), repeat=length))).T
    for places in range(length), [length // 2]:
        wires = rows.copy()
        for low, high, needed in steps_for(length, places):
            ends = {low: wires[[low, high]].min(0), high: wires[[low, high]].max(0)}
            wires[list(needed)] = [ends[place] for place in needed]
        assert (wires[places] == np.sort(rows, 0)[places]).all()

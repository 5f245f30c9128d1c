"""The planned window gives the same outputs as the whole one, in every small case."""

from itertools import product

from mlir_passes.planning.receptive_field import Sliding, receptive_field


def windows(inputs, sliding):
    """The inputs under each window, with None for padding and gaps."""
    span, stride, (low, high), dilation = sliding
    spread = {index * dilation: each for index, each in enumerate(inputs)}
    starts = range(-low, max(spread) + high - span + 2, stride)
    return [[spread.get(start + offset) for offset in range(span)] for start in starts]


def test_the_field_gives_just_the_outputs():
    for span, stride, low, high, dilation, step in product((1, 2, 3), (1, 2), (-1, 0, 3), (-1, 0, 2), (1, 2), (1, 2)):
        sliding = Sliding(span, stride, (low, high), dilation)
        whole = windows(range(5), sliding)
        for start, stop in product(range(len(whole) + 1), repeat=2):
            if outputs := range(start, stop, step):
                wanted, field = whole[start:stop:step], receptive_field(outputs, sliding, 5)
                assert (windows(*field) if field else [[None] * span] * len(outputs)) == wanted

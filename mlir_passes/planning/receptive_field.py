"""Which inputs some of the outputs of a convolution or a pooling depend on, along one axis."""

from typing import NamedTuple


class Sliding(NamedTuple):
    """A window that covers `span` places, and moves over inputs that stand `dilation` apart."""

    span: int
    stride: int = 1
    padding: tuple[int, int] = (0, 0)
    dilation: int = 1


def receptive_field(outputs: range, sliding: Sliding, size: int) -> tuple[range, Sliding] | None:
    """The inputs, out of `size`, and the window over them that gives just `outputs`. None if it meets only padding.

    >>> receptive_field(range(0, 4), Sliding(3, padding=(1, 1)), 10)
    (range(0, 5), Sliding(span=3, stride=1, padding=(1, 0), dilation=1))
    """
    span, stride, (low, _), dilation = sliding
    begin, end = outputs[0] * stride - low, outputs[-1] * stride - low + span - 1
    first, last = max(-(-begin // dilation), 0), min(end // dilation, size - 1)
    if first > last:
        return None
    stride = stride * outputs.step if len(outputs) > 1 else 1
    return range(first, last + 1), Sliding(span, stride, (first * dilation - begin, end - last * dilation), dilation)

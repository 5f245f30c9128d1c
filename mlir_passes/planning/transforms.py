"""The lengths at which a Fourier transform is fast."""

from itertools import count


def fast_length(least: int) -> int:
    """The first even length from `least` on that has no prime factor above 5.

    >>> fast_length(1), fast_length(127), fast_length(129)
    (2, 128, 144)
    """
    return next(length for length in count(least + least % 2, 2) if pow(30, length.bit_length(), length) == 0)


def block_lengths(taps: int, signal: int) -> list[int]:
    """Lengths worth trying for the overlapping blocks of a signal. Back ends transform several rows at once.

    >>> block_lengths(100, 5000), block_lengths(100, 500)
    ([256, 512, 1024], [])
    """
    least = 1 << (2 * taps - 1).bit_length()
    return [length for length in (least, 2 * least, 4 * least) if 4 * length <= signal]

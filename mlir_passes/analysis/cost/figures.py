"""The figures that describe a back end's speed, and the times that follow from sizes alone. Planners use these."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Figures:
    """Times are in seconds and rates are per second. The defaults are those of XLA on one core of a CPU."""

    # To start a kernel, and to start a trip of a loop.
    kernel: float = 5e-7
    trip: float = 5e-7
    # The share of those that a trip takes, and a kernel that the back end compiles itself and gives to no library.
    light_kernel: float = 0.2
    # In bytes. The first `cache_bytes` that a kernel moves are taken to come from the cache.
    memory_rate: float = 12e9
    cache_rate: float = 48e9
    cache_bytes: float = 1e6
    # In floating-point operations, of which a multiply-add is two.
    dot_rate: float = 85e9
    integer_dot_rate: float = 20e9
    convolution_rate: float = 60e9
    # How many times as long one takes if it is not over an image, or has its features first and odd rows or windows
    # that do not overlap. With groups, it takes the square of this.
    awkward_convolution: float = 1
    # Of one with no groups, once its features are last, which first copies its kernel. 0 if that is no special case.
    features_last_rate: float = 0
    # For each element of a kernel that merges the axes of shifted or strided reads, and so uses no vectors.
    merged_element: float = 0
    # Of a convolution whose groups have one input feature each.
    depthwise_rate: float = 0.6e9
    # If a convolution of few features copies its windows: for each element of a window, and for each of its rows.
    window_element: float = 0
    window_row: float = 0
    # The time of a dot whose weights have their summed axis last, over that with it first.
    dot_summed_last: float = 1
    # To start one of the products in a batch.
    dot_batch: float = 2e-8
    # The share of that which a product of floats takes whose sides are all under `library_dot`.
    tiny_dot_batch: float = 1
    # In elements: of an op such as add, of one such as exp, of a reduction, and moved off the minor axis.
    elementwise_rate: float = 16e9
    transcendental_rate: float = 1.2e9
    reduction_rate: float = 6e9
    transpose_rate: float = 1.2e9
    # To find one slice of a gather, to combine one element of a scatter, and to make one comparison of a sort.
    gather_slice: float = 2e-9
    scatter_element: float = 1.5e-9
    sort_comparison: float = 1e-8
    # To combine one element of a window that is spread over more than half the cache.
    spread_element: float = 6e-9
    # A comparison in a sort of one operand whose comparator is one `compare`.
    plain_comparison: float = 1.5e-9
    # The most that an element of a running total takes, if the back end has a routine for those.
    running_element: float = 0
    # For each element of a pooling window that extends over several axes, if that takes longer than a reduction.
    pooled_element: float = 0
    # A Fourier transform takes this for each element, times the binary logarithm of its length.
    fourier_step: float = 5e-10
    # To start on a row of a small matrix product, and on one short sum of many.
    dot_row: float = 0
    sum_row: float = 0
    # For each product of matrices whose first has its summed axis first, and for each tiny one with either turned.
    turned_matrix: float = 0
    tiny_turned_matrix: float = 6e-7
    # To place one element on a short last axis, as a concatenate or a pad does.
    placed_element: float = 0
    # To call LAPACK, and for it to start on one matrix of a batch.
    lapack_call: float = 1e-6
    lapack_matrix: float = 1.2e-7
    # To keep a value out of the kernels of its readers by a loop. 0 if a barrier does that.
    fusion_break: float = 3e-7
    # The largest value that an op may make in a kernel of many ops and loops. 0 if there is no such kernel.
    one_kernel_bytes: float = 65536
    # A library takes a sum of this many elements and a matrix product with a side this long, which ends that kernel.
    library_sum: float = 4096
    library_dot: float = 8
    # For a collective between devices: to start it, and in bytes. These two are typical, and not measured.
    collective: float = 1e-5
    network_rate: float = 2e9

    def sending(self, size_in_bytes: float) -> float:
        return self.collective + size_in_bytes / self.network_rate if size_in_bytes else 0

    def moving(self, size_in_bytes: float) -> float:
        cached = min(size_in_bytes, self.cache_bytes)
        return cached / self.cache_rate + (size_in_bytes - cached) / self.memory_rate

    def dot(self, batch: int, rows: int, columns: int, summed: int, element_bytes: int = 4) -> float:
        """A kernel of `batch` products of `rows x summed` by `summed x columns`."""
        arithmetic = 2 * batch * rows * columns * summed / self.dot_rate
        traffic = self.moving(batch * (rows * summed + summed * columns + rows * columns) * element_bytes)
        return self.kernel + batch * self.dot_batch + max(arithmetic, traffic)

    def copy(self, elements: int, element_bytes: int = 4) -> float:
        """A kernel that reads and writes this many elements, with little arithmetic."""
        return self.kernel + self.moving(2 * elements * element_bytes)


# Typical of a GPU in a data centre. None of these was measured.
ACCELERATOR = Figures(
    kernel=3e-6,
    trip=5e-6,
    light_kernel=1,
    one_kernel_bytes=0,
    tiny_turned_matrix=0,
    memory_rate=1.5e12,
    cache_rate=4e12,
    cache_bytes=4e7,
    dot_rate=6e13,
    integer_dot_rate=5e12,
    convolution_rate=4e13,
    depthwise_rate=2e12,
    dot_batch=1e-10,
    elementwise_rate=5e12,
    transcendental_rate=1e12,
    reduction_rate=4e11,
    transpose_rate=2e11,
    gather_slice=5e-11,
    scatter_element=5e-11,
    spread_element=1e-10,
    sort_comparison=3e-11,
    plain_comparison=1e-11,
    fourier_step=3e-12,
    network_rate=2e11,
)

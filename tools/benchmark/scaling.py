"""How time grows with programs that are extreme in one direction."""

import time

from tools.benchmark import tables
from tools.benchmark.extremes import EXTREMES
from tools.benchmark.isolation import Failed, in_new_process


def report(names: list[str], numerics: str, fraction: float) -> None:
    def cells(name: str) -> list[str]:
        quarter = max(1, int(EXTREMES[name].full_size * fraction) // 4)
        try:
            short, long = in_new_process(_cpu_seconds, name, numerics, [quarter, 4 * quarter])
        except Failed as reason:
            return [name, f"{4 * quarter:,}", tables.failure(name, reason), "", ""]
        return [name, f"{4 * quarter:,}", tables.duration(short), tables.duration(long), f"{long / short:.1f}"]

    tables.heading("Scaling", "Program", "n", "Time for n/4", "Time for n", "Ratio")
    for name in names:
        tables.row(*cells(name))


def _cpu_seconds(name: str, numerics: str, sizes: list[int]) -> list[float]:
    from mlir_passes import simplify_text

    times = []
    for n in (4, *sizes):
        text = EXTREMES[name].write(n)
        start = time.process_time()
        simplify_text(text, numerics=numerics)
        times.append(time.process_time() - start)
    return times[1:]

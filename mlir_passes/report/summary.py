"""The figures of one run."""

import json
from collections import Counter
from dataclasses import dataclass

from mlir_passes.analysis.program_size import Size
from mlir_passes.tally import Tally


@dataclass(frozen=True, kw_only=True)
class Report:
    """What a run did: the program's size before and after, how often each rule fired, and the seconds by phase."""

    before: Size
    after: Size
    fired: Counter[str]
    seconds: dict[str, float]

    def to_json(self) -> str:
        sizes = {"before": vars(self.before), "after": vars(self.after)}
        return json.dumps({**sizes, "fired": dict(self.fired.most_common()), "seconds": self.seconds}, indent=2)

    def __str__(self) -> str:
        lines = [f"{'':14}{'before':>16}{'after':>16}{'change':>9}"]
        lines += [f"{name:14}{old:16,}{new:16,}{change(old, new):>9}" for name, old, new in figures(self)]
        lines += ["", f"{self.fired.total():,} rewrites"]
        lines += [f"{count:8,}  {name}" for name, count in self.fired.most_common()]
        phases = ", ".join(f"{name} {seconds * 1000:.0f}" for name, seconds in self.seconds.items())
        return "\n".join([*lines, "", f"{sum(self.seconds.values()) * 1000:.0f} ms: {phases}"])


def report_of(before: Size, after: Size, tally: Tally) -> Report:
    return Report(before=before, after=after, fired=tally.fired, seconds=dict(tally.seconds))


def figures(report: Report) -> list[tuple[str, int, int]]:
    fields = {"ops": "ops", "bytes written": "bytes_written", "FLOPs": "flops"}
    return [(label, getattr(report.before, name), getattr(report.after, name)) for label, name in fields.items()]


def change(old: int, new: int) -> str:
    return f"{(new - old) / old:+.1%}" if old and new != old else ""


def duration(seconds: float) -> str:
    unit, scale = ("s", 1.0) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("us", 1e6)
    return f"{seconds * scale:,.1f} {unit}"

"""The figures of one run."""

import json
from collections import Counter
from dataclasses import asdict, dataclass

from mlir_passes.analysis.program_size import Size
from mlir_passes.tally import Measurement, Tally

_FIGURES = {"ops": "ops", "bytes written": "bytes_written", "FLOPs": "flops", "estimated time": "estimated_seconds"}


@dataclass(frozen=True, kw_only=True)
class Report:
    """What a run did: the program's size before and after, how often each rule fired, and the seconds by phase."""

    before: Size
    after: Size
    fired: Counter[str]
    seconds: dict[str, float]
    measured: Measurement | None = None

    def to_json(self) -> str:
        sizes = {"before": vars(self.before), "after": vars(self.after)}
        counts = {"fired": dict(self.fired.most_common()), "seconds": self.seconds}
        return json.dumps(sizes | counts | ({"measured": asdict(self.measured)} if self.measured else {}), indent=2)

    def __str__(self) -> str:
        rows = [("", "before", "after", "change"), *rows_of(self)]
        width = max(16, *(len(cell) + 2 for row in rows for cell in row[1:3]))
        lines = [
            f"{name:14}{old:>{width}}{new:>{width}} {difference:>8}".rstrip() for name, old, new, difference in rows
        ]
        if self.before.has_dynamic_sizes or self.after.has_dynamic_sizes:
            lines.append("Figures that depend on dynamic sizes are not known; --arg-shape fixes those.")
        lines += ["", f"{self.fired.total():,} rewrites"]
        lines += [f"{count:8,}  {name}" for name, count in self.fired.most_common()]
        if self.measured and self.measured.trials:
            lines += ["", headline_of(self.measured)]
            lines += [
                f"{new:>12}{old:>12}  {verdict:9} {what}" for what, new, old, verdict in trial_rows(self.measured)
            ]
        phases = ", ".join(f"{name} {seconds * 1000:.0f}" for name, seconds in self.seconds.items())
        return "\n".join([*lines, "", f"{sum(self.seconds.values()) * 1000:.0f} ms: {phases}"])


def report_of(before: Size, after: Size, tally: Tally) -> Report:
    return Report(
        before=before, after=after, fired=tally.fired, seconds=dict(tally.seconds), measured=tally.measurement
    )


def rows_of(report: Report) -> list[tuple[str, str, str, str]]:
    """Each figure's name, its value before and after, and the change."""
    sizes, rows = (report.before, report.after), []
    for label, name in _FIGURES.items():
        old, new = (None if size.has_dynamic_sizes and name != "ops" else getattr(size, name) for size in sizes)
        rows.append(
            (
                label,
                _cell(old),
                _cell(new),
                "" if old is None or new is None else "0.0%" if old == new else change(old, new),
            )
        )
    return rows


def headline_of(measured: Measurement) -> str:
    if measured.seconds_before is None or measured.seconds_after is None:
        return "not measured"
    times, count = f"{duration(measured.seconds_before)} -> {duration(measured.seconds_after)}", len(measured.trials)
    when = "measured earlier" if measured.is_cached else "measured"
    return f"{when} with {measured.device}: {times} after {count} trial{'s' * (count != 1)}; kept: {measured.kept}"


def trial_rows(measured: Measurement) -> list[tuple[str, str, str, str]]:
    """What each trial changed, its time, that of its rival, and the verdict."""
    return [
        (
            f"{trial.change}: it {trial.fault}" if trial.fault else trial.change,
            "" if trial.seconds is None else duration(trial.seconds),
            "" if trial.rival_seconds is None else duration(trial.rival_seconds),
            trial.verdict,
        )
        for trial in measured.trials
    ]


def _cell(figure: float | None) -> str:
    return "?" if figure is None else f"{figure:,}" if isinstance(figure, int) else duration(figure)


def change(old: float, new: float) -> str:
    return f"{(new - old) / old:+.1%}" if old and new != old else ""


def duration(seconds: float) -> str:
    unit, scale = ("s", 1.0) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("us", 1e6)
    return f"{seconds * scale:,.1f} {unit}"

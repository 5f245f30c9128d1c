"""The figures of one run."""

from collections import Counter
from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Report:
    ops_before: int
    ops_after: int
    fired: Counter[str]

    def __str__(self) -> str:
        rules = (f"{count:8} {name}" for name, count in self.fired.most_common())
        return "\n".join([f"ops: {self.ops_before} -> {self.ops_after}", *rules])

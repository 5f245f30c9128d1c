"""Shardy's shardings as Python values, where they say no more than which mesh axes split each dimension."""

import re
from dataclasses import dataclass
from math import prod

# The names of the mesh axes that split a dimension. None where each device can make any part without being sent it.
Split = tuple[str, ...] | None
Sharding = tuple[Split, ...]

_CLOSED_DIMENSION = r'\{(?:"[^"]+"(?:, "[^"]+")*)?\}'
_PLAIN = re.compile(rf"#sdy\.sharding<(@[\w$.]+|mesh<[^>]*>), \[((?:{_CLOSED_DIMENSION}(?:, )?)*)\]>")


@dataclass(frozen=True)
class Mesh:
    # How a sharding names it: `@name`, or the whole mesh inline.
    reference: str
    sizes: dict[str, int]

    @classmethod
    def parse(cls, reference: str, text: str) -> "Mesh":
        return cls(reference, {axis: int(size) for axis, size in re.findall(r'"([^"]+)"=(\d+)', text)})

    @property
    def devices(self) -> int:
        return prod(self.sizes.values())

    def parts(self, split: Split) -> int:
        return prod(self.sizes[axis] for axis in split or ())

    def read(self, text: str) -> Sharding | None:
        """None for a sharding on another mesh, or with open dimensions, priorities, sub-axes or unreduced axes."""
        found = _PLAIN.fullmatch(text)
        if not found or found[1] != self.reference:
            return None
        return tuple(tuple(re.findall(r'"([^"]+)"', each)) for each in re.findall(_CLOSED_DIMENSION, found[2]))

    def write(self, sharding: Sharding) -> str:
        dimensions = ("{" + ", ".join(f'"{axis}"' for axis in split or ()) + "}" for split in sharding)
        return f"#sdy.sharding<{self.reference}, [{', '.join(dimensions)}]>"


def can_serve_as(sharding: Sharding | None, wanted: Sharding) -> bool:
    return sharding is not None and all(None in pair or pair[0] == pair[1] for pair in zip(sharding, wanted))

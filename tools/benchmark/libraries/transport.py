"""Optimal transport, with OTT."""

from typing import Any

import jax
from ott.geometry import pointcloud
from ott.tools import sinkhorn_divergence

from tools.benchmark.calls import Call, normal


def divergence_gradient() -> Call:
    def divergence(points: Any, targets: Any) -> Any:
        return sinkhorn_divergence.sinkhorn_divergence(pointcloud.PointCloud, points, targets, epsilon=0.5)[0]

    return jax.value_and_grad(divergence), (normal(150, 3), 1 + normal(120, 3))


PROGRAMS = {"OTT: gradient of a divergence": divergence_gradient}

"""ResNet-18 with its trained weights: timm's `resnet18.a1_in1k`, by Ross Wightman, under Apache-2.0."""

from typing import Any

import jax
import jax.numpy as jnp
from jax import lax

_EPSILON = 1e-5


def resnet18() -> str:
    from huggingface_hub import hf_hub_download
    from safetensors.numpy import load_file

    stored = load_file(hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors"))
    weights = {name: jnp.asarray(array) for name, array in stored.items() if array.ndim}

    def layer(x: Any, convolution: str, norm: str, stride: int = 1) -> Any:
        kernel = weights[f"{convolution}.weight"]
        x = lax.conv_general_dilated(x, kernel, (stride, stride), [(kernel.shape[-1] // 2,) * 2] * 2)
        parts = ("running_mean", "running_var", "weight", "bias")
        mean, variance, gain, shift = (weights[f"{norm}.{part}"][:, None, None] for part in parts)
        return (x - mean) * lax.rsqrt(variance + _EPSILON) * gain + shift

    def block(x: Any, name: str) -> Any:
        stride = 2 if f"{name}.downsample.0.weight" in weights else 1
        y = layer(jax.nn.relu(layer(x, f"{name}.conv1", f"{name}.bn1", stride)), f"{name}.conv2", f"{name}.bn2")
        return jax.nn.relu(y + (x if stride == 1 else layer(x, f"{name}.downsample.0", f"{name}.downsample.1", stride)))

    def network(image: Any) -> Any:
        x = jax.nn.relu(layer(image, "conv1", "bn1", 2))
        x = lax.reduce_window(x, -jnp.inf, lax.max, (1, 1, 3, 3), (1, 1, 2, 2), [(0, 0), (0, 0), (1, 1), (1, 1)])
        for name in (f"layer{stage}.{index}" for stage in range(1, 5) for index in range(2)):
            x = block(x, name)
        return x.mean((2, 3)) @ weights["fc.weight"].T + weights["fc.bias"]

    return jax.jit(network).lower(jax.ShapeDtypeStruct((1, 3, 224, 224), jnp.float32)).as_text()

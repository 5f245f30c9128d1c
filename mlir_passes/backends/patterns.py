"""The patterns that a profile can name, and the spellings of each."""

SPELLINGS: dict[str, tuple[str, ...]] = dict.fromkeys(
    ("softmax", "log-softmax", "layer-norm", "rms-norm", "gelu-erf", "gelu-tanh", "silu", "attention"), ("jax",)
)

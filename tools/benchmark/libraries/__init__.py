"""Third-party JAX libraries, called as their users do. Each module has `PROGRAMS`, named for what they call."""

PACKAGES = (
    *("blackjax", "diffrax", "dynamax", "equinox", "flax", "jaxlie", "lineax", "numpyro", "optax", "optimistix"),
    *("ott-jax", "tinygp"),
)

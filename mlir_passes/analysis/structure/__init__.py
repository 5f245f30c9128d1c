"""Finding softmax, norms, gated activations and attention among the plain ops that spell them."""

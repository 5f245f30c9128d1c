"""The errors of the shape library."""


class ShapeError(ValueError):
    """A shape, a layout, an axis or their notation is not valid."""


class DimNameError(ValueError):
    """Dimension names are malformed, repeated, missing or in conflict."""

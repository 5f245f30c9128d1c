"""Small work that a back end gives to a library, as ops that it fuses."""

"""How long ops take on a back end, as an estimate."""

"""The NTT family: polynomial arithmetic mod x^n + 1, for the lattice KEMs."""

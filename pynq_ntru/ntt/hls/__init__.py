"""The NTT, described for high-level synthesis in two ways."""

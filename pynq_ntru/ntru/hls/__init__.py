"""The ternary multiplier, described for high-level synthesis in two ways."""

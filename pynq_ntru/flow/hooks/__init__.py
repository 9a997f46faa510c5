"""Scripts that nextpnr runs in its own Python, where `ctx` is the design."""

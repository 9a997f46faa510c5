"""The prebuilt overlays. A package, because the `pynq.overlays` entry point must name one."""

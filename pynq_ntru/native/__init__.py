"""The C layer: its sources, and the cffi recipe that compiles them into `pynq_ntru._native`."""

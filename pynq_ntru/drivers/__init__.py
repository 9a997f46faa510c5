"""The pynq overlay, its IP drivers, and the board under them."""

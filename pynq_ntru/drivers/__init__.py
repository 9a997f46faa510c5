"""The pynq overlay and driver that every family builds on, and the board under them."""

"""The simulator for `stream`, M=8. Targets: a first build in 60 s, a million cycles a second."""

import os
import sys
import tempfile
import time

import pynq_ntru as ntru


def main() -> int:
    """Build into an empty cache, then time a batch."""
    keys = ntru.generate_keypair("EES1499EP1")
    with tempfile.TemporaryDirectory() as os.environ["XDG_CACHE_HOME"]:
        began = time.perf_counter()
        with ntru.NtruOverlay("stream", m=8) as fpga:
            loaded = time.perf_counter()
            ntru.encrypt_many([b""] * 300, keys.public, overlay=fpga)
            rate = fpga.last_cycles / (time.perf_counter() - loaded)
    print(f"first build and load {loaded - began:.1f} s, {rate / 1e6:.1f} million cycles a second")
    return int(loaded - began > 60 or rate < 1e6)


if __name__ == "__main__":
    sys.exit(main())

"""With simulators cached, 12 sets by 5 values of M by 3 clocks must take under 60 s."""

import sys
import time

import pynq_ntru as ntru

UNITS = (1, 2, 4, 8, 16)  # the smallest, which take the most cycles
CLOCKS_MHZ = (50, 100, 125)
LIMIT_S = 60


def main() -> int:
    """Print the time, and fail if it is over the limit."""
    for m in UNITS:
        ntru.NtruOverlay("stream", m, simulate=True).close()

    began, cpu_began = time.perf_counter(), time.process_time()
    table = ntru.sweep(ntru.PARAMETER_SETS, "stream", UNITS, CLOCKS_MHZ, simulate=True)
    seconds, cpu_seconds = time.perf_counter() - began, time.process_time() - cpu_began
    finished = table["acceleration"].notna()
    print(
        f"{finished.sum()} rows in {seconds:.1f} s ({cpu_seconds:.1f} s of CPU); limit {LIMIT_S} s"
    )
    return int(seconds >= LIMIT_S or not finished.all())


if __name__ == "__main__":
    sys.exit(main())

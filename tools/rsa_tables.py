"""Rewrites the tables of figures in docs/rsa.md."""

import pandas as pd

from pynq_ntru import paths
from pynq_ntru.drivers.clock import reachable_mhz, safe_mhz
from pynq_ntru.hardware.catalog import Build, read_manifest
from pynq_ntru.rsa.designs import RSA
from pynq_ntru.study import rsa_times

from .figures import markdown, replace_table

_COLUMNS = {
    "cycles": ("Cycles", ",.0f"),
    "fabric_ms": ("In the fabric, ms", ".1f"),
    "call_ms": ("The call, ms", ".1f"),
    "openssl_ms": ("OpenSSL, ms", ".1f"),
    "gmp_ms": ("GMP, ms", ".1f"),
    "python_ms": ("Python's `pow`, ms", ".1f"),
    "acceleration": ("Acceleration", ".1f"),
}


def shipped() -> tuple[Build, float]:
    """The prebuilt overlay, and its safe clock."""
    (build,) = (build for build in read_manifest(paths.OVERLAYS) if build.design == RSA)
    return build, reachable_mhz(build.board, safe_mhz(build))


def _against_software(table: pd.DataFrame) -> str:
    shown = {name: column for name, column in _COLUMNS.items() if name in table}
    rows = (
        [f"{bits:,}", *(format(row[name], form) for name, (_, form) in shown.items())]
        for bits, row in table.iterrows()
    )
    return markdown(["Bits", *(title for title, _ in shown.values())], rows)


def _against_the_thesis(build: Build, powers: pd.DataFrame) -> str:
    rows = []
    for bits, ms in powers.fabric_ms.items():
        cycles = min(by_size[bits] for by_size in rsa_times.THESIS_CYCLES.values())
        theirs = cycles / rsa_times.THESIS_MHZ / 1000
        rows.append([f"A power of {bits:,} bits, ms", f"{ms:.1f}", f"{theirs:.1f}"])
    rows += [
        ["LUTs", f"{build.luts:,}, and {build.route_throughs:,} route-throughs", "10,385"],
        ["Block RAMs", f"{build.bram_tiles:g} tiles", "26"],
        ["DSP slices", "0", "17"],  # the open flow refuses a netlist that has one
    ]
    return markdown(["", "Ours, in the fabric, by the fixed window", "The thesis"], rows)


def tables() -> dict[str, str]:
    """Each one, by the name of its place."""
    build, clock_mhz = shipped()
    powers = rsa_times.powers(clock_mhz)
    return {
        "thesis": _against_the_thesis(build, powers),
        "powers": _against_software(powers),
        "signatures": _against_software(rsa_times.signatures(clock_mhz)),
    }


if __name__ == "__main__":
    for place, text in tables().items():
        replace_table("rsa.md", place, text)

"""Rewrites docs/comparison.md's table and plot, and the README's table of the other schemes."""

from collections.abc import Iterator

import pandas as pd

from pynq_ntru.study.comparison import compare, fastest, time_vs_size
from pynq_ntru.study.plots.image import save_plot

from .arm_sysroot import ROOT
from .figures import markdown, replace_table

_HEADER = ["Set", "Bits", "Public key", "Ciphertext", "Overlay", "LUTs", "MHz"]
_HEADER += ["Make keys, µs", "Public key's, µs", "Private key's, µs"]

_PAGES = {"ntru-pke": "pke", "NTRU-HPS": "kem", "NTRU-HRSS": "kem", "ML-KEM": "mlkem", "RSA": "rsa"}


def _times(row: pd.Series) -> str:
    before = f"{row['baseline_us']:,.0f}"
    return f"{before} → {row['time_us']:,.0f}" if row["luts"] else before


def _rows(everything: pd.DataFrame) -> Iterator[list[str]]:
    for name, rows in everything.groupby("params", sort=False):
        best = fastest(rows).set_index("role").loc["private"]
        ways = rows[rows["design"].isin(["software", best["design"]])]
        by_role = {row["role"]: _times(row) for _, row in ways.iterrows()}  # the overlay's is last
        sizes = ("security_bits", "public_key_bytes", "ciphertext_bytes")
        yield [
            *(name, *(f"{best[size]:,}" for size in sizes)),
            *(f"`{best['design']}`", f"{best['luts']:,}", f"{best['clock_mhz']:.4g}"),
            *(by_role.get(role, "") for role in ("generate", "public", "private")),
        ]


def table(everything: pd.DataFrame) -> str:
    """Each set, in software and through the overlay that is fastest with its private key."""
    return markdown(_HEADER, _rows(everything))


def _gains(everything: pd.DataFrame) -> Iterator[list[str]]:
    private = everything[(everything["role"] == "private") & everything["scheme"].isin(_PAGES)]
    for scheme, rows in fastest(private).groupby("scheme", sort=False):
        gains = dict.fromkeys(f"{gain:.1f}" for gain in rows["acceleration"].agg(["min", "max"]))
        first = rows.iloc[0]
        yield [
            *(f"[{scheme}](docs/{_PAGES[scheme]}.md)", first["operation"], f"`{first['design']}`"),
            *(f"{' to '.join(gains)}x", first["baseline"]),
        ]


def summary(everything: pd.DataFrame) -> str:
    """Each scheme but NTRUEncrypt, through its best overlay."""
    return markdown(["Scheme", "Call", "Overlay", "Gain", "Over"], _gains(everything))


if __name__ == "__main__":
    modelled = compare(simulate=True)
    replace_table("comparison.md", "comparison", table(modelled))
    replace_table("../README.md", "others", summary(modelled))
    save_plot(time_vs_size, modelled, ROOT / "docs/images/comparison.png", force=True)

"""Runs ML-KEM's published vectors, which are not in this repository.

    python -m tests.lattice.published ACVP UNLUCKY [--design ntt]

ACVP is a folder with keyGen.json and encapDecap.json, the internal projections of
usnistgov/ACVP-Server. UNLUCKY is ML-KEM/unluckysample of C2SP/CCTV.
"""

import argparse
import json
from contextlib import nullcontext
from pathlib import Path

from pynq_ntru import kem
from tests.common import load
from tests.lattice.ml_kem import giving

FIELDS = ("d", "z", "ek", "dk", "m", "c", "k")


def _decoded(fields):
    named = {name.lower(): value for name, value in fields.items()}
    return {name: bytes.fromhex(named[name]) for name in FIELDS if name in named}


def acvp_cases(folder):
    for file in ("keyGen.json", "encapDecap.json"):
        for group in json.loads((folder / file).read_text())["testGroups"]:
            for case in group["tests"]:
                yield group["parameterSet"], _decoded(group | case)


def unlucky_cases(folder):
    for file in sorted(folder.glob("ML-KEM-*.txt")):
        case = _decoded(dict(line.split(" = ") for line in file.read_text().splitlines()))
        del case["d"]  # it follows the draft standard
        yield file.stem, case


def check(name, case, overlay):
    """Each operation whose inputs the case has."""
    if "d" in case:
        keys = kem.generate_keypair(name, overlay=overlay, rng=giving(case["d"] + case["z"]))
        assert (keys.public.to_bytes(), keys.private.to_bytes()) == (case["ek"], case["dk"])
        return
    if "m" in case:
        public = kem.PublicKey.from_bytes(case["ek"], name)
        made = kem.encapsulate(public, overlay=overlay, rng=giving(case["m"]))
        assert made == (case["c"], case["k"])
    private = kem.PrivateKey.from_bytes(case["dk"], name)
    assert kem.decapsulate(case["c"], private, overlay=overlay) == case["k"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("acvp", type=Path)
    parser.add_argument("unlucky", type=Path)
    parser.add_argument("--design", choices=["ntt", "mlkem"])
    given = parser.parse_args()
    sources = {"ACVP": list(acvp_cases(given.acvp)), "unlucky": list(unlucky_cases(given.unlucky))}
    with load(given.design) if given.design else nullcontext() as overlay:
        for source, cases in sources.items():
            for name, case in cases:
                check(name, case, overlay)
            print(f"{len(cases)} {source} cases pass")


if __name__ == "__main__":
    main()

"""Keys, known answers and overlays that many tests share."""

import json
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pynq_ntru as ntru
from tests import stock

ROOT = Path(__file__).parents[1]
DESIGNS = ["lite", "stream", "sves"]


@cache
def keys_for(name="EES541EP1", seed=b"tests"):
    return ntru.generate_keypair(name, seed=seed)


def known_answers():
    """Made by Debian's libntru. The `_hex` fields come back as bytes, without that suffix."""
    vectors = json.loads((ROOT / "tests/vectors/libntru-0.5.json").read_text())
    return [
        {"set": vector["set"]}
        | {
            field: bytes.fromhex(vector[f"{field}_hex"])
            for field in ("seed", "public_key", "private_key", "message", "b", "ciphertext")
        }
        for vector in vectors
    ]


def stock_encrypt(message, keys, rng):
    return stock.encrypt(keys.params, keys.public.to_bytes(), message, rng)


def stock_decrypt(ciphertext, keys):
    return stock.decrypt(keys.params, keys.public.to_bytes(), keys.private.to_bytes(), ciphertext)


def flip(data, bit):
    return (int.from_bytes(data, "little") ^ 1 << bit).to_bytes(len(data), "little")


def load(design, *arguments, **options):
    """A new overlay, of the class that offers `design`."""
    kinds = ntru.NtruOverlay, ntru.NttOverlay, ntru.MlKemOverlay
    return next(kind for kind in kinds if design in kind.designs)(design, *arguments, **options)


_last = {}


def loaded(design, m=None):
    """An overlay for tests that leave it as they found it, or None for "software"."""
    if design == "software":
        return None
    if (design, m) not in _last or not _last[design, m].is_loaded():
        _last[design, m] = load(design, m)
    return _last[design, m]


def run_python(code, **options):
    return subprocess.run(
        [sys.executable, "-c", code],
        capture_output=True,
        text=True,
        cwd=ROOT,
        timeout=300,
        **options,
    )


def copy_tree(target):
    """The project's files, without what is built from them."""
    built = shutil.ignore_patterns(
        ".git", ".venv*", ".*_cache", "build", "dist", "*.egg-info", "*.so", "__pycache__"
    )
    return shutil.copytree(ROOT, target, ignore=built)

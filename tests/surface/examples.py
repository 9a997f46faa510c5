"""A good value for each parameter of the public calls, and the words by which errors name it.

A key is a parameter's name, or "call:parameter" where one call differs. A call's pattern may have
a `*`. Values are functions, and run in a folder that `make_files` has filled.
"""

import os
from functools import cache
from pathlib import Path

from matplotlib.figure import Figure

import pynq_ntru as ntru
from pynq_ntru import kem, pke
from pynq_ntru.drivers.host import choose_host
from pynq_ntru.flow.estimates import Resources
from pynq_ntru.hardware.designs import find_design
from pynq_ntru.ntru import known_answers
from pynq_ntru.ntru.waveform import record_multiplication
from pynq_ntru.study import area, hls
from pynq_ntru.study.counterparts import output
from pynq_ntru.study.lab import Lab
from tests.common import keys_for, loaded
from tests.notebooks import lab_solutions
from tests.rsa import common as rsa_common

NOT_CALLED_BY_USERS = {
    *("Explanation", "ParameterSet", "Waveform"),  # results, which the package makes
    *("kem.KeyPair", "kem.ParameterSet", "pke.ParameterSet"),
    *("MlKemOverlay.abandon", "MlKemOverlay.close_before"),
    *("NtruOverlay.abandon", "NtruOverlay.close_before"),  # for forks and the interpreter's exit
    *("NttOverlay.abandon", "NttOverlay.close_before"),
    *("RsaOverlay.abandon", "RsaOverlay.close_before"),
}
# pandas makes each of these calls slow, so outside the long tests they get a sample of the junk.
SLOW = ("plots.*", "record_failure", "reproduce_paper", "save_sweep", "sweep")
SLOW += ("compar*", "draw_forms", "run_ported")
SLOW += ("choose", "fastest_safe", "sweep_overlays", "draw_speed_ups")


def keys():
    return keys_for("EES401EP1")


def ciphertext():
    return ntru.encrypt(b"hello", keys().public)


@cache
def kem_keys():
    return kem.generate_keypair("ntruhps2048509")


@cache
def pke_keys():
    return pke.generate_keypair("ntru-pke-443")


def overlay(design="stream"):
    fpga = loaded(design)
    try:
        fpga.soft_reset()
    except ntru.OverlayError:  # a call has left it closed
        fpga.download()
    return fpga


@cache
def table():
    return ntru.sweep(progress=False, simulate=True)


@cache
def compared():
    return ntru.compare("ntruhps2048509", progress=False)


@cache
def waveform():
    return record_multiplication([3, 1, 4], [1, 0, -1])


@cache
def lab():
    return Lab()


def make_files():
    ntru.save_keypair(keys(), "alice")
    Path("note").write_text("hello")
    ntru.encrypt_file("note", "note.ntru", keys().public)
    ntru.save_sweep(table(), "table.csv")
    Path("rtl").mkdir()
    Path("rtl/arithmetic_unit.v").write_text("// changed")


def skip_minutes_of_work(patch):
    """What some calls go on to once their arguments have passed. It has tests of its own."""
    patch.setattr(area, "estimate", lambda *_: Resources(1, 0, 1, 0, {}, "no tool"))
    patch.setattr(known_answers, "steps", lambda *_: ())
    for name in ("run_sweeps", "run_estimates", "_files"):
        patch.setattr(output, name, lambda *_: {})


def new_name():
    return f"new-{os.urandom(8).hex()}"


GOOD = {
    "draw_forms:table": cache(hls.compare_forms),
    "run_ported:accelerator": lambda: "NTT",
    "run_ported:seed": lambda: 1,
    "kem.*:params": lambda: "ntruhps2048509",
    "kem.*:public": lambda: kem_keys().public,
    "kem.*:private": lambda: kem_keys().private,
    "kem.*:ciphertext": lambda: bytes(699),
    "kem.*:ciphertexts": lambda: [bytes(699)],
    "kem.*:count": lambda: 1,
    "kem.PublicKey*:data": lambda: kem_keys().public.to_bytes(),
    "kem.PrivateKey*:data": lambda: kem_keys().private.to_bytes(),
    "pke.*:params": lambda: "ntru-pke-443",
    "pke.*:public": lambda: pke_keys().public,
    "pke.*:keys": pke_keys,
    "pke.*:ciphertext": lambda: pke.encrypt(b"", pke_keys().public),
    "pke.PublicKey*:data": lambda: pke_keys().public.to_bytes(),
    "pke.KeyPair*:data": lambda: pke_keys().to_bytes(),
    "RsaOverlay.*:self": rsa_common.loaded,
    "RsaOverlay.on_host:design": lambda: find_design("rsa"),
    "RsaOverlay:design": lambda: "rsa",
    "RsaOverlay*:m": lambda: 64,
    "RsaOverlay.pow:base": lambda: 2,
    "RsaOverlay.pow:exponent": lambda: 3,
    "RsaOverlay.pow:modulus": lambda: 7,
    "RsaOverlay.pow:method": lambda: "l2r",
    "rsa.sign:key": lambda: rsa_common.key_for(512),
    "rsa.sign:overlay": lambda: None,
    "MlKemOverlay.*:self": lambda: overlay("mlkem"),
    "MlKemOverlay.on_host:design": lambda: find_design("mlkem"),
    "MlKemOverlay:design": lambda: "mlkem",
    "MlKemOverlay*:m": lambda: 1,
    "NtruOverlay.*:self": overlay,
    "NtruOverlay.on_host:design": lambda: find_design("stream"),
    "NttOverlay.*:self": lambda: overlay("ntt"),
    "NttOverlay.on_host:design": lambda: find_design("ntt"),
    "NttOverlay:design": lambda: "ntt",
    "NttOverlay*:m": lambda: 4,
    "NttOverlay.*:[ab]": lambda: [1] * 256,
    "NttOverlay.*:q": lambda: 3329,
    "compar*:params": lambda: "ntruhps2048509",
    "comparison.*:table": compared,
    "comparison.*:role": lambda: "public",
    "Waveform.*:self": waveform,
    "KeyPair:public": lambda: keys().public,
    "PrivateKey*:data": lambda: keys().private.to_bytes(),
    "PublicKey*:data": lambda: keys().public.to_bytes(),
    "decrypt_file:source": lambda: "note.ntru",
    "draw_convolution:m": lambda: 2,
    "find_design:name": lambda: "lite",
    "load_keypair:path": lambda: "alice.key",
    "load_keypair:public": lambda: "alice.pub",
    "load_public_key:path": lambda: "alice.pub",
    "load_sweep:path": lambda: "table.csv",
    "record_*:m": lambda: 4,
    "variant:folder": lambda: "rtl",
    "Lab.*:self": lab,
    "Lab.check:answer": lambda: lab_solutions.fewest_units,
    "ax": lambda: Figure().add_subplot(),
    "b": lambda: bytes(16),
    "batch": lambda: 1,
    "big": lambda: [3, 1, 4],
    "board": lambda: "Pynq-Z2",
    "bram_tiles": lambda: 16,
    "c": lambda: lab().h,
    "caller": lambda: "C",
    "ciphertext": ciphertext,
    "ciphertexts": lambda: [ciphertext()],
    "clock_mhz": lambda: 100,
    "design": lambda: "stream",
    "dtbo": lambda: None,
    "errors": lambda: "raise",
    "estimate_area": lambda: False,
    "folder": new_name,
    "force": lambda: False,
    "fpga": overlay,
    "host": lambda: choose_host(None, simulate=True),
    "keys": keys,
    "luts": lambda: 3000,
    "m": lambda: 8,
    "message": lambda: b"hello",
    "messages": lambda: [b"hello"],
    "n": lambda: 7,
    "name": new_name,
    "operation": lambda: "encrypt",
    "overclock": lambda: False,
    "overlay": overlay,
    "overlays": lambda: {"stream": 8},
    "params": lambda: "EES401EP1",
    "part": lambda: "core",
    "path": new_name,
    "private": lambda: keys().private,
    "progress": lambda: False,
    "public": lambda: keys().public,
    "purpose": lambda: "test",
    "q": lambda: 2048,
    "raw": lambda: False,
    "repeats": lambda: 3,
    "request": lambda: 100,
    "retried": lambda: False,
    "rh": lambda: lab().h,
    "rng": lambda: os.urandom,
    "seed": lambda: b"seed",
    "show_secrets": lambda: False,
    "simulate": lambda: True,
    "source": lambda: "note",
    "start": lambda: 0,
    "steps": lambda: lab().example(b"hello"),
    "table": table,
    "target": new_name,
    "ternary": lambda: [1, 0, -1],
    "verify": lambda: False,
    "waveform": waveform,
    "weights": lambda: 2,
}

# What an error may say in place of the parameter's own name.
NAMED_AS = {
    "load_*:p*": "key file|path|cannot read|parameter set|params",
    "*Key*:data": "key",
    "answer": "exercise",
    "big": "operands",
    "ciphertexts": "ciphertext",
    "clock_mhz": "clock",
    "dtbo": "DTBO",
    "keys": "KeyPair|key",
    "messages": "message",
    "find_design:name": "design",
    "name": "cannot write",
    "overlays": "design",
    "params": "parameter set",
    "path": "cannot write",
    "private": "PrivateKey",
    "public": "PublicKey",
    "request": "clock_mhz|clock",
    "source": "input|cannot read",
    "target": "output|cannot write",
    "ternary": "operands",
}

"""Loading libntru, and what is read from it."""

import os
import subprocess

import pytest

import pynq_ntru as ntru
from tests.common import known_answers, run_python

GENERATE = """
import pynq_ntru as ntru
try:
    ntru.generate_keypair()
except ntru.LibraryError as error:
    print(error)
"""


def generate_with(library):
    return run_python(GENERATE, env=os.environ | {"PYNQ_NTRU_LIBNTRU": str(library)}).stdout


@pytest.mark.parametrize("library", ["/nowhere/libntru.so", "libm.so.6"])
def test_missing_library_says_how_to_install_it(library):
    assert "sudo apt install libntru-0.5" in generate_with(library)


def test_library_that_computes_otherwise_is_refused(tmp_path):
    source, library = tmp_path / "odd.c", tmp_path / "odd.so"
    source.write_text("void sph_sha224_comp(unsigned *block, unsigned *state) { ++*state; }")
    link = ["-Wl,--no-as-needed", "-l:libntru-0.5.so"]
    subprocess.run(["gcc", "-shared", "-fPIC", source, *link, "-o", library], check=True)
    assert "does not give libntru 0.5's known answers" in generate_with(library)


def test_first_seeded_key_of_a_process_is_the_known_answer():
    vector = known_answers()[0]
    code = f"""
import pynq_ntru as ntru
print(ntru.generate_keypair({vector["set"]!r}, seed={vector["seed"]!r}).public.to_bytes().hex())
"""
    assert run_python(code).stdout.strip() == vector["public_key"].hex()


def test_software_use_imports_nothing_heavy():
    code = """
import sys, pynq_ntru as ntru
keys = ntru.generate_keypair()
ntru.decrypt(ntru.encrypt(b"", keys.public), keys)
print(sorted({"pynq", "pandas", "matplotlib", "pynq_ntru.sim"} & set(sys.modules)))
"""
    assert run_python(code).stdout == "[]\n"


def test_parameter_sets():
    assert len(ntru.PARAMETER_SETS) == 12
    assert ntru.PARAMETER_SETS[" ees1087ep2 "] == ntru.ParameterSet(
        "EES1087EP2", 1087, 2048, 120, 362, 32, "sha256", 170, 1495
    )
    assert ntru.PARAMETER_SETS["EES659EP1"].hash == "sha1"
    assert "EES401EP2" not in ntru.PARAMETER_SETS
    with pytest.raises(ntru.NtruError, match="unknown parameter set 'EES401EP2'; choose from EES"):
        ntru.generate_keypair("EES401EP2")

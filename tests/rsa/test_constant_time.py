"""Under Valgrind, the C of the fixed window depends on no secret, and the sliding one's does."""

import subprocess
from pathlib import Path

from pynq_ntru.rsa.powers import METHODS
from tools.arm_sysroot import C_FLAGS, NATIVE

LEAKS = 99


def test_only_the_fixed_window_is_blind_to_its_exponent(tmp_path):
    sources = [NATIVE / "rsa" / name for name in ("methods.c", "program.c")]
    sources.append(Path(__file__).with_name("secret_exponent.c"))
    subprocess.run(["gcc", *C_FLAGS, *sources, "-o", tmp_path / "program"], check=True)
    valgrind = ["valgrind", "-q", f"--error-exitcode={LEAKS}", tmp_path / "program"]
    found = {
        name: subprocess.run([*valgrind, str(METHODS[name])], capture_output=True).returncode
        for name in ("fixed", "sliding")
    }
    assert found == {"fixed": 0, "sliding": LEAKS}

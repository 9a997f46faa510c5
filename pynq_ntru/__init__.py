"""NTRUEncrypt on a Zynq FPGA, or on the same RTL in simulation."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import (
    ArgumentError,
    ArgumentTypeError,
    BitstreamError,
    BuildError,
    ClockError,
    DecryptionError,
    FileFormatError,
    IncompleteSweepError,
    InputError,
    InvalidKeyError,
    LibraryError,
    NtruError,
    OutputError,
    OverlayError,
    OverlayReplacedError,
    OverlayTimeoutError,
    UnknownNameError,
)
from .files.encryption import decrypt_file, encrypt_file
from .files.key_files import load_keypair, load_public_key, save_keypair
from .moved import MovedModules
from .ntru.keys import KeyPair, PrivateKey, PublicKey, generate_keypair
from .ntru.libntru.parameter_sets import PARAMETER_SETS, ParameterSet
from .ntru.scheme import decrypt, decrypt_many, encrypt, encrypt_many
from .version import __version__ as __version__

if TYPE_CHECKING:
    from . import kem, pke, rsa
    from .mlkem.overlay import MlKemOverlay
    from .ntru.diagnosis import record_failure
    from .ntru.overlay import NtruOverlay
    from .ntru.steps.explain import Explanation, explain, explain_decryption
    from .ntru.variants import variant
    from .ntt.overlay import NttOverlay
    from .rsa.overlay import RsaOverlay
    from .study import comparison, plots
    from .study.area import estimate_area
    from .study.comparison import compare
    from .study.counterparts.output import reproduce_paper
    from .study.storage import load_sweep, save_sweep
    from .study.sweeps import sweep
    from .study.table import require_complete

sys.meta_path.insert(0, MovedModules())

__all__ = [
    "PARAMETER_SETS",
    "ArgumentError",
    "ArgumentTypeError",
    "BitstreamError",
    "BuildError",
    "ClockError",
    "DecryptionError",
    "Explanation",
    "FileFormatError",
    "IncompleteSweepError",
    "InputError",
    "InvalidKeyError",
    "KeyPair",
    "LibraryError",
    "MlKemOverlay",
    "NtruError",
    "NtruOverlay",
    "NttOverlay",
    "OutputError",
    "OverlayError",
    "OverlayReplacedError",
    "OverlayTimeoutError",
    "ParameterSet",
    "PrivateKey",
    "PublicKey",
    "RsaOverlay",
    "UnknownNameError",
    "compare",
    "comparison",
    "decrypt",
    "decrypt_file",
    "decrypt_many",
    "encrypt",
    "encrypt_file",
    "encrypt_many",
    "estimate_area",
    "explain",
    "explain_decryption",
    "generate_keypair",
    "kem",
    "load_keypair",
    "load_public_key",
    "load_sweep",
    "pke",
    "plots",
    "record_failure",
    "reproduce_paper",
    "require_complete",
    "rsa",
    "save_keypair",
    "save_sweep",
    "sweep",
    "variant",
]

# These bring in numpy, pynq, pandas or matplotlib, which take seconds to import on a board.
_ON_FIRST_USE = {
    "Explanation": ".ntru.steps.explain",
    "MlKemOverlay": ".mlkem.overlay",
    "NtruOverlay": ".ntru.overlay",
    "NttOverlay": ".ntt.overlay",
    "RsaOverlay": ".rsa.overlay",
    "compare": ".study.comparison",
    "comparison": ".study.comparison",
    "explain": ".ntru.steps.explain",
    "explain_decryption": ".ntru.steps.explain",
    "estimate_area": ".study.area",
    "kem": ".kem",
    "load_sweep": ".study.storage",
    "pke": ".pke",
    "plots": ".study.plots",
    "record_failure": ".ntru.diagnosis",
    "reproduce_paper": ".study.counterparts.output",
    "require_complete": ".study.table",
    "rsa": ".rsa",
    "save_sweep": ".study.storage",
    "sweep": ".study.sweeps",
    "variant": ".ntru.variants",
}
_MODULES = ("comparison", "kem", "pke", "plots", "rsa")


def __getattr__(name: str) -> Any:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = import_module(_ON_FIRST_USE[name], __name__)
    return module if name in _MODULES else getattr(module, name)


def __dir__() -> list[str]:
    return __all__
